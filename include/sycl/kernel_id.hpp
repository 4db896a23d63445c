#pragma once

#include <falx/kernel_entry.hpp>
#include <sycl/detail/handle.hpp>

#include <vector>

namespace sycl {

class device;

class FALX_API kernel_id : public detail::Handle<kernel_id, const void*> {
public:
  kernel_id() = delete;
  const char* get_name() const noexcept;

private:
  friend detail::Private;
  kernel_id(detail::Private, const void* name) : Handle(name) {}
};

namespace detail {
/// Throws errc::invalid if no kernel has the name.
FALX_API kernel_id id_of_kernel(const void* name);
}  // namespace detail

template <typename KernelName>
kernel_id get_kernel_id() {
  return detail::id_of_kernel(&falx::kernel_named<KernelName>);
}

FALX_API std::vector<kernel_id> get_kernel_ids();

FALX_API bool is_compatible(const std::vector<kernel_id>& kernelIds, const device& dev);

template <typename KernelName>
bool is_compatible(const device& dev) {
  return sycl::is_compatible({get_kernel_id<KernelName>()}, dev);
}

}  // namespace sycl

template <>
struct std::hash<sycl::kernel_id> : sycl::detail::HandleHash<sycl::kernel_id> {};
