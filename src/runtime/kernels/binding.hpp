// From a kernel's descriptor to the image that is launched.
#pragma once

#include "runtime/commands/kernel_registry.hpp"
#include "runtime/kernels/specialization_values.hpp"

#include <memory_resource>

namespace falx {

struct BundledKernel;

/// A kernel together with all the SYCL_EXTERNAL functions that it reaches.
struct Linkage {
  explicit Linkage(const KernelDescriptor& kernel,
                   std::pmr::memory_resource* memory = std::pmr::new_delete_resource());

  KernelImage table{};  ///< The header alone, with the closure and the aspects of the whole.
  std::pmr::vector<const KernelImage*> functions;
  std::pmr::vector<ClosureSlot> constants;  ///< By offset.
  std::pmr::vector<ClosureSlot> variables;
  bool has_imports = false;   ///< Whether it calls OpenCL C.
  bool has_host_copy = true;  ///< Whether the host has the right body of each function.
};

struct BoundKernel {
  KernelRecord& record;
  bool has_host_copy;       ///< As far as the functions that it calls go.
  std::string constants{};  ///< What its closure ends with, before the variables are filled in.
  std::pmr::vector<ClosureSlot> variables{};
};

/// Only constants and external functions make it allocate outside `memory`. `bundled` is null
/// unless it is launched from a bundle.
BoundKernel bind_kernel(KernelDescriptor& kernel, const DeviceState& device,
                        const SpecializationValues& values, const BundledKernel* bundled,
                        std::pmr::memory_resource* memory = std::pmr::new_delete_resource());

}  // namespace falx
