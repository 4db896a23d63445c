#pragma once

#include <sycl/usm.hpp>

namespace sycl {
namespace detail {

FALX_API void check_usm_support(usm::alloc kind, const device* owner, const context& scope);
[[noreturn]] FALX_API void fail_to_allocate(std::size_t count, std::size_t element_bytes,
                                            const device& owner);

}  // namespace detail

template <typename T, usm::alloc AllocKind, std::size_t Alignment = 0>
class usm_allocator : public detail::WithProperties<usm_allocator<T, AllocKind, Alignment>> {
  static_assert(AllocKind == usm::alloc::host || AllocKind == usm::alloc::shared,
                "usm_allocator needs memory that the host can use: host or shared");

public:
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  template <typename U>
  struct rebind {
    using other = usm_allocator<U, AllocKind, Alignment>;
  };

  usm_allocator() = delete;
  usm_allocator(const context& syclContext, const device& syclDevice,
                const property_list& propList = {})
      : context_(syclContext), device_(syclDevice), properties_(propList) {
    detail::check_usm_support(AllocKind, &device_, context_);
  }
  usm_allocator(const queue& syclQueue, const property_list& propList = {})
      : usm_allocator(syclQueue.get_context(), syclQueue.get_device(), propList) {}
  template <typename U>
  usm_allocator(const usm_allocator<U, AllocKind, Alignment>& other) noexcept
      : context_(other.context_), device_(other.device_), properties_(other.properties_) {}
  // A container still uses an allocator that it has moved from, so moving copies.
  usm_allocator(const usm_allocator&) = default;
  usm_allocator& operator=(const usm_allocator&) = default;

  T* allocate(std::size_t count) {
    T* memory = sycl::aligned_alloc<T>(Alignment, count, device_, context_, AllocKind);
    if (memory == nullptr && count != 0) detail::fail_to_allocate(count, sizeof(T), device_);
    return memory;
  }
  void deallocate(T* ptr, std::size_t) { sycl::free(ptr, context_); }

  template <typename U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator==(const usm_allocator<U, OtherKind, OtherAlignment>& other) const {
    return AllocKind == OtherKind && Alignment == OtherAlignment && context_ == other.context_ &&
           device_ == other.device_;
  }
  template <typename U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator!=(const usm_allocator<U, OtherKind, OtherAlignment>& other) const {
    return !(*this == other);
  }

private:
  template <typename, usm::alloc, std::size_t>
  friend class usm_allocator;
  friend detail::WithProperties<usm_allocator>;

  property_list properties() const { return properties_; }

  context context_;
  device device_;
  property_list properties_;
};

}  // namespace sycl
