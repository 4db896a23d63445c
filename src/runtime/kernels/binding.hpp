// From a kernel's descriptor to the image that is launched.
#pragma once

#include "runtime/commands/kernel_registry.hpp"
#include "runtime/kernels/specialization_values.hpp"

namespace falx {

struct BundledKernel;

/// A kernel together with all the SYCL_EXTERNAL functions that it reaches.
struct Linkage {
  explicit Linkage(const KernelDescriptor& kernel);

  KernelImage table{};  ///< The header alone, with the closure and the aspects of the whole.
  std::vector<const KernelImage*> functions;
  std::vector<ClosureSlot> constants;  ///< By offset.
  std::vector<ClosureSlot> variables;
  bool has_imports = false;  ///< Whether it calls OpenCL C.
};

struct BoundKernel {
  KernelRecord& record;
  std::string constants{};  ///< What its closure ends with, before the variables are filled in.
  std::vector<ClosureSlot> variables{};
};

/// Allocates nothing for a kernel without constants, device variables and external functions.
/// `bundled` is null unless it is launched from a bundle.
BoundKernel bind_kernel(KernelDescriptor& kernel, const DeviceState& device,
                        const SpecializationValues& values, const BundledKernel* bundled);

}  // namespace falx
