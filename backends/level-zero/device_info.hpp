#pragma once

#include "driver.hpp"
#include "runtime/backend.hpp"

namespace falx::level_zero {

/// Without `spirv` if the device takes none.
backend::DeviceInfo read_device_info(const DriverDevice& device);
Engines find_engines(const DriverDevice& device);
ze_device_compute_properties_t group_limits(const DriverDevice& device);
/// Such as "1.3".
std::string api_version(ze_driver_handle_t driver);

}  // namespace falx::level_zero
