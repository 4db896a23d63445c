#pragma once

#include <falx/builtins.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_model.hpp>

#include <cstdint>

namespace sycl {

/// Its queries answer for the calling work-item; only comparisons use its state.
class sub_group {
public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  sub_group() = delete;
  explicit sub_group(detail::Internal) noexcept {}

  id<1> get_group_id() const noexcept { return get_group_linear_id(); }
  id<1> get_local_id() const noexcept { return get_local_linear_id(); }
  range<1> get_group_range() const noexcept { return get_group_linear_range(); }
  range<1> get_local_range() const noexcept { return get_local_linear_range(); }
  range<1> get_max_local_range() const noexcept { return __falx_sub_group_max_size(); }

  std::uint32_t get_group_linear_id() const noexcept { return __falx_sub_group_id(); }
  std::uint32_t get_local_linear_id() const noexcept { return __falx_sub_group_local_id(); }
  std::uint32_t get_group_linear_range() const noexcept { return __falx_sub_group_count(); }
  std::uint32_t get_local_linear_range() const noexcept { return __falx_sub_group_size(); }

  bool leader() const noexcept { return get_local_linear_id() == 0; }

  friend bool operator==(const sub_group& a, const sub_group& b) noexcept {
    return a.work_group_ == b.work_group_ && a.number_ == b.number_;
  }
  friend bool operator!=(const sub_group& a, const sub_group& b) noexcept { return !(a == b); }

private:
  std::size_t work_group_ =
      (__falx_group_id(2) * __falx_group_count(1) + __falx_group_id(1)) * __falx_group_count(0) +
      __falx_group_id(0);
  std::uint32_t number_ = __falx_sub_group_id();
};

inline void group_barrier(sub_group, memory_scope fence_scope = sub_group::fence_scope) {
  __falx_sub_group_barrier(falx::MemoryScope(fence_scope));
}

}  // namespace sycl
