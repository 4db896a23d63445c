// Images that falx-jit makes from those in the binary. They are kept in the code cache.
#pragma once

#include "runtime/commands/kernel_registry.hpp"

#include <span>

namespace falx {

bool has_online_compiler();

/// `kernel` with its SYCL_EXTERNAL functions. Throws errc::build if they break a rule of kernels.
KernelRecord& linked(KernelRecord& kernel, std::span<const KernelImage* const> functions,
                     const DeviceState& device);

/// `kernel` with `constants`, the end of its closure, compiled in. Without falx-jit that is
/// `kernel` itself, which reads them from memory. So it is too once a kernel has had many values,
/// unless the user has asked to build these.
KernelRecord& specialized(KernelRecord& kernel, const std::string& constants,
                          const DeviceState& device, bool is_asked_for);

}  // namespace falx
