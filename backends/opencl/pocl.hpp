// What Falx does differently for PoCL's CPU device.
#pragma once

#include "driver.hpp"

namespace falx::opencl {

bool lacks_true_sub_groups(const DriverDevice& device);

/// Whether the driver has a cache of its own, and asking for a binary would compile once more.
bool caches_binaries(const DriverDevice& device);

/// Calls clBuildProgram, for more devices than this one where the driver needs that.
cl_int build_program(cl_program program, const DriverDevice& device, const char* options);

/// Turns off what the device's compiler gets wrong. Call it before the first build.
void avoid_driver_faults(const DriverDevice& device);

struct StackUse {
  std::size_t needed;  ///< By one work-item; not 0.
  std::size_t room;    ///< For a whole group.
};

StackUse stack_use(const DriverDevice& device, std::string_view spirv);

}  // namespace falx::opencl
