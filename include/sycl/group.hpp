#pragma once

#include <falx/builtins.hpp>
#include <sycl/h_item.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

namespace detail {
/// Makes the group of a parallel_for_work_group.
struct GroupScope {};
}  // namespace detail

/// Each work-item has done its share of a copy when the call returns, so waiting is a barrier.
class device_event {
public:
  explicit device_event(detail::Internal) noexcept {}
  void wait() noexcept { __falx_group_barrier(falx::MemoryScope::work_group); }
};

/// Local ids are those of the calling work-item.
template <int Dimensions = 1>
class group {
public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = std::size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  group() = delete;
  explicit group(detail::Internal) noexcept {}
  explicit group(detail::GroupScope) noexcept : is_hierarchical_(true) {}

  id_type get_group_id() const noexcept { return id_; }
  id_type get_local_id() const noexcept { return detail::from_axes<id_type, __falx_local_id>(); }
  range_type get_group_range() const noexcept { return group_range_; }
  range_type get_local_range() const noexcept { return local_range_; }
  range_type get_max_local_range() const noexcept { return get_local_range(); }

  std::size_t get_group_id(int dimension) const noexcept { return get_group_id()[dimension]; }
  std::size_t get_local_id(int dimension) const noexcept { return get_local_id()[dimension]; }
  std::size_t get_group_range(int dimension) const noexcept { return get_group_range()[dimension]; }
  std::size_t get_local_range(int dimension) const noexcept { return get_local_range()[dimension]; }
  std::size_t operator[](int dimension) const noexcept { return get_group_id(dimension); }

  std::size_t get_group_linear_id() const noexcept {
    return detail::linearize(get_group_id(), get_group_range());
  }
  std::size_t get_local_linear_id() const noexcept {
    return detail::linearize(get_local_id(), get_local_range());
  }
  std::size_t get_group_linear_range() const noexcept { return get_group_range().size(); }
  std::size_t get_local_linear_range() const noexcept { return get_local_range().size(); }

  bool leader() const noexcept { return get_local_linear_id() == 0; }

  // SYCL 1.2.1's names.
  id_type get_id() const noexcept { return get_group_id(); }
  std::size_t get_id(int dimension) const noexcept { return get_group_id(dimension); }
  std::size_t get_linear_id() const noexcept { return get_group_linear_id(); }
  range_type get_global_range() const noexcept { return group_range_ * local_range_; }
  std::size_t get_global_range(int dimension) const noexcept {
    return get_global_range()[dimension];
  }

  template <typename WorkItemFunctionT>
  void parallel_for_work_item(const WorkItemFunctionT& func) const noexcept {
    detail::for_each_work_item<Dimensions, false>([&](const id_type& physical) {
      func(h_item<Dimensions>(detail::Internal{}, physical, physical, get_local_range()));
    });
  }
  template <typename WorkItemFunctionT>
  void parallel_for_work_item(range_type logicalRange,
                              const WorkItemFunctionT& func) const noexcept {
    detail::for_each_work_item<Dimensions, true>([&](const id_type& physical) {
      detail::for_each_index(
          physical, logicalRange, get_local_range(), [&](const id_type& logical) {
            func(h_item<Dimensions>(detail::Internal{}, physical, logical, logicalRange));
          });
    });
  }

  /// The stride applies to the side that is in global memory.
  template <typename To, access::address_space ToSpace, access::decorated ToDecorated,
            typename From, access::address_space FromSpace, access::decorated FromDecorated>
  device_event async_work_group_copy(multi_ptr<To, ToSpace, ToDecorated> to,
                                     multi_ptr<From, FromSpace, FromDecorated> from,
                                     std::size_t count, std::size_t stride = 1) const noexcept {
    constexpr bool to_local = ToSpace == access::address_space::local_space;
    static_assert(std::is_same_v<To, std::remove_const_t<From>> &&
                      to_local != (FromSpace == access::address_space::local_space),
                  "async_work_group_copy copies one type between local and global memory");
    const std::size_t copiers = is_hierarchical_ ? 1 : get_local_linear_range();
    for (std::size_t i = get_local_linear_id(); i < count; i += copiers)
      to.get()[to_local ? i : i * stride] = from.get()[to_local ? i * stride : i];
    return device_event(detail::Internal{});
  }

  template <typename... Events>
  void wait_for(Events...) const noexcept {
    device_event(detail::Internal{}).wait();
  }

  friend bool operator==(const group& a, const group& b) noexcept {
    return a.id_ == b.id_ && a.group_range_ == b.group_range_ && a.local_range_ == b.local_range_;
  }
  friend bool operator!=(const group& a, const group& b) noexcept { return !(a == b); }

private:
  id_type id_ = detail::from_axes<id_type, __falx_group_id>();
  range_type group_range_ = detail::from_axes<range_type, __falx_group_count>();
  range_type local_range_ = detail::from_axes<range_type, __falx_local_size>();
  bool is_hierarchical_ = false;
};

template <int Dimensions>
void group_barrier(group<Dimensions>, memory_scope fence_scope = memory_scope::work_group) {
  __falx_group_barrier(falx::MemoryScope(fence_scope));
}

}  // namespace sycl
