// The opportunistic group of sycl_ext_oneapi_non_uniform_groups. It may hold any of the work-items
// that reach a point together, and in Falx it holds the caller alone.
#pragma once

#include <sycl/group_functions.hpp>

namespace sycl {
namespace ext::oneapi::experimental {

class opportunistic_group {
public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  explicit opportunistic_group(detail::Internal) {}

  static id<1> get_group_id() { return 0; }
  static id<1> get_local_id() { return 0; }
  static range<1> get_group_range() { return 1; }
  static range<1> get_local_range() { return 1; }
  static std::uint32_t get_group_linear_id() { return 0; }
  static std::uint32_t get_local_linear_id() { return 0; }
  static std::uint32_t get_group_linear_range() { return 1; }
  static std::uint32_t get_local_linear_range() { return 1; }
  static bool leader() { return true; }
};

namespace this_kernel {
inline opportunistic_group get_opportunistic_group() {
  return opportunistic_group(detail::Internal{});
}
}  // namespace this_kernel

}  // namespace ext::oneapi::experimental

template <>
struct is_group<ext::oneapi::experimental::opportunistic_group> : std::true_type {};
template <>
inline constexpr bool detail::is_lone<ext::oneapi::experimental::opportunistic_group> = true;

inline void group_barrier(ext::oneapi::experimental::opportunistic_group,
                          memory_scope fence_scope = memory_scope::sub_group) {
  atomic_fence(memory_order::acq_rel, fence_scope);
}

}  // namespace sycl
