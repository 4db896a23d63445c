#pragma once

#include <sycl/group.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/sub_group.hpp>

namespace sycl {

/// Its queries answer for the calling work-item. Without the plugin it takes the ids from its
/// state, where a compiler can follow them through a loop.
template <int Dimensions = 1>
class nd_item {
  using Id = id<Dimensions>;
  using Range = range<Dimensions>;

public:
  static constexpr int dimensions = Dimensions;

  nd_item() = delete;
  explicit nd_item(detail::Internal) noexcept {}
  nd_item(detail::Internal, const Id& global_id) noexcept : identity_(global_id) {}

  group<Dimensions> get_group() const noexcept { return group<Dimensions>(detail::Internal{}); }
  sub_group get_sub_group() const noexcept { return sub_group(detail::Internal{}); }

  Id get_global_id() const noexcept {
    return falx::has_plugin ? detail::from_axes<Id, __falx_global_id>() : identity_;
  }
  Id get_local_id() const noexcept {
    if (falx::has_plugin) return detail::from_axes<Id, __falx_local_id>();
    return identity_ - detail::from_axes<Id, __falx_group_origin>();
  }
  Id get_offset() const noexcept { return detail::from_axes<Id, __falx_global_offset>(); }
  Range get_global_range() const noexcept { return detail::from_axes<Range, __falx_global_size>(); }
  Range get_local_range() const noexcept { return detail::from_axes<Range, __falx_local_size>(); }
  Range get_group_range() const noexcept { return detail::from_axes<Range, __falx_group_count>(); }
  nd_range<Dimensions> get_nd_range() const noexcept {
    return {get_global_range(), get_local_range(), get_offset()};
  }

  std::size_t get_global_id(int dimension) const noexcept { return get_global_id()[dimension]; }
  std::size_t get_local_id(int dimension) const noexcept { return get_local_id()[dimension]; }
  std::size_t get_group(int dimension) const noexcept { return get_group_id()[dimension]; }
  std::size_t get_global_range(int dimension) const noexcept {
    return get_global_range()[dimension];
  }
  std::size_t get_local_range(int dimension) const noexcept { return get_local_range()[dimension]; }
  std::size_t get_group_range(int dimension) const noexcept { return get_group_range()[dimension]; }

  std::size_t get_global_linear_id() const noexcept {
    return detail::linearize(get_global_id() - get_offset(), get_global_range());
  }
  std::size_t get_local_linear_id() const noexcept {
    return detail::linearize(get_local_id(), get_local_range());
  }
  std::size_t get_group_linear_id() const noexcept {
    return detail::linearize(get_group_id(), get_group_range());
  }

  void barrier(access::fence_space = access::fence_space::global_and_local) const noexcept {
    __falx_group_barrier(falx::MemoryScope::work_group);
  }
  template <access_mode Mode = access_mode::read_write>
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const noexcept {
    atomic_fence(memory_order::acq_rel, memory_scope::work_group);
  }

  template <typename To, typename From>
  device_event async_work_group_copy(To to, From from, std::size_t count,
                                     std::size_t stride = 1) const noexcept {
    return get_group().async_work_group_copy(to, from, count, stride);
  }
  template <typename... Events>
  void wait_for(Events... events) const noexcept {
    get_group().wait_for(events...);
  }

  friend bool operator==(const nd_item& a, const nd_item& b) noexcept {
    return a.identity_ == b.identity_;
  }
  friend bool operator!=(const nd_item& a, const nd_item& b) noexcept { return !(a == b); }

private:
  static Id get_group_id() noexcept { return detail::from_axes<Id, __falx_group_id>(); }

  Id identity_ = detail::from_axes<Id, __falx_global_id>();
};

}  // namespace sycl
