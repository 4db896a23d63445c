// The kernels of all loaded files, by their sycl::kernel_id.
#pragma once

#include <falx/kernel_descriptor.hpp>
#include <sycl/kernel_id.hpp>

namespace falx {

/// A function object that is launched in several ways has a descriptor for each. There is none
/// once the kernel's library is unloaded.
std::vector<KernelDescriptor*> descriptors_of(const sycl::kernel_id& id);

/// Whether the program has files that include SYCL, and none of them was compiled by falx++.
bool is_built_without_plugin();

}  // namespace falx
