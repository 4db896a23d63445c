#pragma once

#include "driver.hpp"
#include "runtime/backend.hpp"

namespace falx::opencl {

/// All but what the memory model decides.
backend::DeviceInfo read_device_info(const DriverDevice& device);

}  // namespace falx::opencl
