#pragma once

#include <falx/builtins.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_model.hpp>

#include <cstdint>

namespace sycl {

/// Has no state: it always speaks of the calling work-item.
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

  friend bool operator==(const sub_group&, const sub_group&) noexcept { return true; }
  friend bool operator!=(const sub_group&, const sub_group&) noexcept { return false; }
};

inline void group_barrier(sub_group, memory_scope fence_scope = sub_group::fence_scope) {
  __falx_sub_group_barrier(falx::MemoryScope(fence_scope));
}

}  // namespace sycl
