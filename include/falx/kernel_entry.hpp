// Turns a function object into a kernel: the one place that the plugin looks for.
#pragma once

#include <falx/kernel_attributes.hpp>
#include <falx/kernel_image.hpp>

#include <cstddef>

#ifdef __SYCL_SINGLE_SOURCE__
/// Has no definition: the plugin replaces each call with the address of a descriptor.
extern "C" falx::KernelDescriptor* __falx_kernel(void (*entry)(const void*),
                                                 std::size_t closure_size,
                                                 std::size_t closure_alignment,
                                                 falx::KernelKind kind, int dimensions) noexcept;
#endif

namespace falx {

/// The name of a kernel that the user did not name.
class Unnamed;

/// What one work-item runs. `Body` takes no argument and reads its ids from the built-ins; its
/// member type `Function` is the user's function object.
template <typename Name, typename Body>
void kernel_entry(const void* closure) {
  (*static_cast<const Body*>(closure))();
}

#ifdef __SYCL_SINGLE_SOURCE__
inline namespace compiled {
template <typename Name, typename Body, KernelKind Kind, int Dimensions>
KernelDescriptor& kernel_descriptor() {
  return *__falx_kernel(&kernel_entry<Name, Body>, sizeof(Body), alignof(Body), Kind, Dimensions);
}
}  // namespace compiled
#else
inline namespace library_only {
template <typename Name, typename Body, KernelKind Kind, int Dimensions>
KernelDescriptor& kernel_descriptor() {
  static KernelDescriptor descriptor{nullptr, &kernel_entry<Name, Body>, nullptr};
  return descriptor;
}
}  // namespace library_only
#endif

}  // namespace falx
