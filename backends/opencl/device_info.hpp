#pragma once

#include "driver.hpp"
#include "runtime/backend.hpp"

namespace falx::opencl {

/// Whether kernels must use their lockstep entry on this device.
bool needs_lockstep(const DriverDevice& device);

/// All but what the memory model decides.
backend::DeviceInfo read_device_info(const DriverDevice& device);

}  // namespace falx::opencl
