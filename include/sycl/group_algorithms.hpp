// Reductions, scans and votes over the values that the work-items of a group hold.
#pragma once

#include <sycl/detail/meetings.hpp>
#include <sycl/functional.hpp>
#include <sycl/group_functions.hpp>

namespace sycl {

template <typename Group, typename T, typename BinaryOperation, detail::WhenGroup<Group> = 0>
T reduce_over_group(Group, T x, BinaryOperation binary_op) {
  if constexpr (detail::is_lone<Group>) return x;
  const detail::Closed<T, BinaryOperation> op{binary_op};
  if constexpr (!falx::has_plugin) return detail::reduce_in_meeting<Group>(x, op);
  const T part = detail::reduce_to_first_lane(x, op);
  if constexpr (detail::is_sub_group<Group>)
    return detail::shuffle(part, 0);
  else
    return detail::combine_sub_groups(part, 0, __falx_sub_group_count(), op);
}

template <typename Group, typename V, typename T, typename BinaryOperation,
          detail::WhenGroup<Group> = 0>
T reduce_over_group(Group g, V x, T init, BinaryOperation binary_op) {
  return static_cast<T>(binary_op(init, sycl::reduce_over_group(g, static_cast<T>(x), binary_op)));
}

template <typename Group, typename T, typename BinaryOperation, detail::WhenGroup<Group> = 0>
T inclusive_scan_over_group(Group, T x, BinaryOperation binary_op) {
  if constexpr (detail::is_lone<Group>) return x;
  const detail::Closed<T, BinaryOperation> op{binary_op};
  if constexpr (!falx::has_plugin) return detail::scan_in_meeting<Group>(x, op);
  x = detail::scan_lanes(x, op);
  if constexpr (!detail::is_sub_group<Group>) {
    const T earlier = detail::earlier_sub_groups(x, op);
    if (__falx_sub_group_id() > 0) x = op(earlier, x);
  }
  return x;
}

template <typename Group, typename V, typename BinaryOperation, typename T,
          detail::WhenGroup<Group> = 0>
T inclusive_scan_over_group(Group g, V x, BinaryOperation binary_op, T init) {
  return static_cast<T>(
      binary_op(init, sycl::inclusive_scan_over_group(g, static_cast<T>(x), binary_op)));
}

template <typename Group, typename V, typename T, typename BinaryOperation,
          detail::WhenGroup<Group> = 0>
T exclusive_scan_over_group(Group, V x, T init, BinaryOperation binary_op) {
  if constexpr (detail::is_lone<Group>) return init;
  const detail::Closed<T, BinaryOperation> op{binary_op};
  if constexpr (!falx::has_plugin)
    return detail::exclusive_scan_in_meeting<Group>(static_cast<T>(x), init, op);
  const std::uint32_t lane = __falx_sub_group_local_id();
  const T scanned = detail::scan_lanes(static_cast<T>(x), op);
  const T below = detail::shuffle(scanned, lane - 1);
  if constexpr (!detail::is_sub_group<Group>) {
    const T earlier = detail::earlier_sub_groups(scanned, op);
    if (__falx_sub_group_id() > 0) init = op(init, earlier);
  }
  return lane > 0 ? op(init, below) : init;
}

template <typename Group, typename T, typename BinaryOperation, detail::WhenGroup<Group> = 0>
T exclusive_scan_over_group(Group g, T x, BinaryOperation binary_op) {
  static_assert(has_known_identity_v<BinaryOperation, T>,
                "an exclusive scan needs an initial value when its operator has no known identity");
  return sycl::exclusive_scan_over_group(g, x, known_identity_v<BinaryOperation, T>, binary_op);
}

template <typename Group, detail::WhenGroup<Group> = 0>
bool any_of_group(Group g, bool pred) {
  return sycl::reduce_over_group(g, std::uint32_t{pred}, bit_or<std::uint32_t>{}) != 0;
}

template <typename Group, detail::WhenGroup<Group> = 0>
bool all_of_group(Group g, bool pred) {
  return !sycl::any_of_group(g, !pred);
}

template <typename Group, detail::WhenGroup<Group> = 0>
bool none_of_group(Group g, bool pred) {
  return !sycl::any_of_group(g, pred);
}

template <typename Group, typename T, typename Predicate, detail::WhenGroup<Group> = 0>
bool any_of_group(Group g, T x, Predicate pred) {
  return sycl::any_of_group(g, static_cast<bool>(pred(x)));
}

template <typename Group, typename T, typename Predicate, detail::WhenGroup<Group> = 0>
bool all_of_group(Group g, T x, Predicate pred) {
  return sycl::all_of_group(g, static_cast<bool>(pred(x)));
}

template <typename Group, typename T, typename Predicate, detail::WhenGroup<Group> = 0>
bool none_of_group(Group g, T x, Predicate pred) {
  return !sycl::any_of_group(g, x, pred);
}

}  // namespace sycl
