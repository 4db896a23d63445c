#pragma once

#include "driver.hpp"
#include "runtime/backend.hpp"

namespace falx::opencl {

/// The newest that the device takes, up to that of the images; empty if it takes no SPIR-V.
std::optional<spirv::Dialect> dialect_of(const DriverDevice& device);

/// Whether kernels must use their lockstep entry on this device.
bool needs_lockstep(const DriverDevice& device);

/// All but what the memory model decides.
backend::DeviceInfo read_device_info(const DriverDevice& device);

}  // namespace falx::opencl
