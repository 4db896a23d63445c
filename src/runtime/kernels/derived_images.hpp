// Images that falx-jit makes from those in the binary. They are kept in the code cache.
#pragma once

#include "runtime/commands/kernel_registry.hpp"
#include "runtime/kernels/online_compiler.hpp"

#include <span>

namespace falx {

/// OpenCL C whose functions SYCL kernels call.
struct Library {
  explicit Library(jit::OpenClProgram sources);

  jit::OpenClProgram program;
  std::uint64_t identity;  ///< Equal sources may differ in the files that they include.
};

/// `kernel` with its SYCL_EXTERNAL functions, and what it calls of `library`, which may be null.
/// Throws errc::build if one is missing or breaks a rule of kernels.
KernelRecord& linked(KernelRecord& kernel, std::span<const KernelImage* const> functions,
                     const Library* library, const DeviceState& device);

/// `kernel`, which is of OpenCL C, for one kind of launch.
KernelRecord& shaped(KernelRecord& kernel, jit::Derivation::Shape shape, const DeviceState& device);

/// `kernel` with SPIR-V that the device's driver takes. For most that is `kernel` itself.
KernelRecord& in_dialect(KernelRecord& kernel, const DeviceState& device);

/// `kernel` with `constants`, the end of its closure, compiled in. Without falx-jit that is
/// `kernel` itself, which reads them from memory. So it is too once a kernel has had many values,
/// unless the user has asked to build these.
KernelRecord& specialized(KernelRecord& kernel, const std::string& constants,
                          const DeviceState& device, bool is_asked_for);

}  // namespace falx
