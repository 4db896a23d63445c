#pragma once

#include <falx/launch_shape.hpp>

#include "runtime/commands/kernel_registry.hpp"

namespace falx {

struct LaunchRequest {
  KernelRecord& kernel;
  DeviceState& device;
  const LaunchShape& shape;
  std::size_t closure_bytes;
  std::size_t local_bytes;
  bool has_local_accessor;
};

/// Checks SYCL's rules, for all backends, and throws the errc that SYCL prescribes. Returns the
/// kernel to launch, or null if the range is empty.
backend::Kernel* check_and_load(const LaunchRequest& request);

}  // namespace falx
