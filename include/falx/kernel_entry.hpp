// Turns a function object into a kernel: the one place that the plugin looks for.
#pragma once

#include <falx/host_entry.hpp>
#include <falx/kernel_attributes.hpp>
#include <falx/kernel_descriptor.hpp>

#include <cstddef>

#ifdef __SYCL_SINGLE_SOURCE__
/// Has no definition: the plugin replaces each call with the address of a descriptor.
extern "C" falx::KernelDescriptor* __falx_kernel(void (*entry)(const void*),
                                                 std::size_t closure_size,
                                                 std::size_t closure_alignment,
                                                 falx::KernelKind kind, int dimensions,
                                                 const void* name) noexcept;
#endif

namespace falx {

/// The name of a kernel that the user did not name.
class Unnamed;

/// Specialized for the names of Falx's own kernels, which have no sycl::kernel_id.
template <typename Name>
inline constexpr bool is_internal_kernel = false;

/// Its address stands for a kernel's name.
template <typename Name>
inline char kernel_named;

/// The user's function object, where Falx has wrapped it.
template <typename Function>
struct Unwrapped {
  using type = Function;
};

template <typename Name, typename Body>
inline constexpr const void* name_of_kernel =
    is_internal_kernel<Name>
        ? nullptr
        : &kernel_named<
              std::conditional_t<std::is_same_v<Name, Unnamed>,
                                 typename Unwrapped<typename Body::Function>::type, Name>>;

/// What one work-item runs. `Body` takes no argument and reads its ids from the built-ins; its
/// member type `Function` is the user's function object.
template <typename Name, typename Body>
void kernel_entry(const void* closure) {
  (*static_cast<const Body*>(closure))();
}

#ifdef __SYCL_SINGLE_SOURCE__
inline namespace compiled {
/// A named kernel can be asked for even if only dead code launches it.
template <typename Name, typename Body, KernelKind Kind, int Dimensions>
[[gnu::used]] KernelDescriptor& keep_kernel();

template <typename Name, typename Body, KernelKind Kind, int Dimensions>
KernelDescriptor& kernel_descriptor() {
  if constexpr (!std::is_same_v<Name, Unnamed>) (void)&keep_kernel<Name, Body, Kind, Dimensions>;
  return *__falx_kernel(&kernel_entry<Name, Body>, sizeof(Body), alignof(Body), Kind, Dimensions,
                        name_of_kernel<Name, Body>);
}

template <typename Name, typename Body, KernelKind Kind, int Dimensions>
[[gnu::used]] KernelDescriptor& keep_kernel() {
  return kernel_descriptor<Name, Body, Kind, Dimensions>();
}
}  // namespace compiled
#else
inline namespace library_only {
template <typename Name, typename Body>
inline KernelDescriptor descriptor_of{
    nullptr, &host_entry<Body>, nullptr, name_of_kernel<Name, Body>, nullptr, nullptr, nullptr};

/// Does for one kernel what the plugin does for a file.
class KernelListing {
public:
  explicit KernelListing(KernelDescriptor& kernel) noexcept : kernels_{&kernel, nullptr} {
    __falx_add_kernels(&list_);
  }
  ~KernelListing() { __falx_remove_kernels(&list_); }

private:
  KernelDescriptor* kernels_[2];
  KernelList list_{kernels_, nullptr};
};

template <typename Name, typename Body>
inline KernelListing listing_of{descriptor_of<Name, Body>};

template <typename Name, typename Body, KernelKind Kind, int Dimensions>
KernelDescriptor& kernel_descriptor() {
  (void)&listing_of<Name, Body>;
  return descriptor_of<Name, Body>;
}
}  // namespace library_only
#endif

}  // namespace falx
