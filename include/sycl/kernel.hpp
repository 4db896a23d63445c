#pragma once

#include <sycl/context.hpp>
#include <sycl/handler.hpp>

namespace falx {
struct BundledKernel;
}

namespace sycl {

namespace detail {

/// What a kernel is like on one device.
struct KernelFacts {
  std::size_t max_group_size;
  std::size_t preferred_group_multiple;
  std::size_t private_bytes;
  range<3> required_group_size;
  std::uint32_t max_sub_groups;
  std::uint32_t required_sub_groups;
  std::uint32_t sub_group_size;
  std::uint32_t required_sub_group_size;
};

FALX_API KernelFacts facts_of(const kernel& object, const device& dev);
FALX_API std::string attributes_of(const kernel& object);
FALX_API std::uint32_t count_arguments(const kernel& object);
/// Throws errc::invalid: the query is not for a kernel that is written in SYCL.
[[noreturn]] FALX_API void refuse_query(const kernel& object, const char* descriptor);

template <typename T, T KernelFacts::* Member>
struct KernelFact {
  using return_type = T;
  static T read(const kernel& object, const device& dev) { return facts_of(object, dev).*Member; }
};

}  // namespace detail

class FALX_API kernel : public detail::Handle<kernel, std::shared_ptr<const falx::BundledKernel>> {
public:
  kernel() = delete;

  backend get_backend() const noexcept;
  context get_context() const;
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const;

  template <typename Param>
  typename Param::return_type get_info() const {
    return Param::read(*this);
  }
  template <typename Param>
  typename Param::return_type get_info(const device& dev) const {
    return Param::read(*this, dev);
  }
  template <typename Param>
  typename Param::return_type get_backend_info() const {
    return Param::read(*this);
  }

private:
  friend detail::Private;
  kernel(detail::Private, std::shared_ptr<const falx::BundledKernel> state);
};

namespace info::kernel {

struct num_args {
  using return_type = std::uint32_t;
  static return_type read(const sycl::kernel& object) { return detail::count_arguments(object); }
};
struct attributes {
  using return_type = std::string;
  static return_type read(const sycl::kernel& object) { return detail::attributes_of(object); }
};

}  // namespace info::kernel

namespace info::kernel_device_specific {

struct global_work_size {
  using return_type = range<3>;
  static return_type read(const sycl::kernel& object, const sycl::device&) {
    detail::refuse_query(object, "global_work_size");
  }
};
struct work_group_size : detail::KernelFact<std::size_t, &detail::KernelFacts::max_group_size> {};
struct compile_work_group_size
    : detail::KernelFact<range<3>, &detail::KernelFacts::required_group_size> {};
struct preferred_work_group_size_multiple
    : detail::KernelFact<std::size_t, &detail::KernelFacts::preferred_group_multiple> {};
struct private_mem_size : detail::KernelFact<std::size_t, &detail::KernelFacts::private_bytes> {};
struct max_num_sub_groups
    : detail::KernelFact<std::uint32_t, &detail::KernelFacts::max_sub_groups> {};
struct compile_num_sub_groups
    : detail::KernelFact<std::uint32_t, &detail::KernelFacts::required_sub_groups> {};
struct max_sub_group_size
    : detail::KernelFact<std::uint32_t, &detail::KernelFacts::sub_group_size> {};
struct compile_sub_group_size
    : detail::KernelFact<std::uint32_t, &detail::KernelFacts::required_sub_group_size> {};

}  // namespace info::kernel_device_specific
}  // namespace sycl

template <>
struct std::hash<sycl::kernel> : sycl::detail::HandleHash<sycl::kernel> {};
