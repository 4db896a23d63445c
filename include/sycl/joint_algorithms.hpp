// Reductions, scans and votes that a group carries out together over a range in memory.
#pragma once

#include <sycl/group_algorithms.hpp>

#include <iterator>

namespace sycl {
namespace detail {

template <typename Ptr>
using ValueAt = std::remove_cv_t<typename std::iterator_traits<Ptr>::value_type>;

/// Scans [first, last) one group's width at a time. `scan(x, is_first)` returns the work-item's
/// result, and keeps for itself what it carries to the next round.
template <typename T, typename Group, typename InPtr, typename OutPtr, typename Scan>
OutPtr scan_in_rounds(Group g, InPtr first, InPtr last, OutPtr result, Scan scan) {
  const std::ptrdiff_t count = last - first;
  const auto width = static_cast<std::ptrdiff_t>(g.get_local_linear_range());
  for (std::ptrdiff_t start = 0; start < count; start += width) {
    const auto i = start + static_cast<std::ptrdiff_t>(g.get_local_linear_id());
    const T value = scan(i < count ? static_cast<T>(first[i]) : T{}, start == 0);
    if (i < count) result[i] = value;
  }
  sycl::group_barrier(g);
  return result + count;
}

template <typename Group, typename T>
T of_last_item(Group g, const T& x) {
  return sycl::group_broadcast(g, x, g.get_local_linear_range() - 1);
}

/// The combination of [first, last), which means nothing if that is empty.
template <typename T, typename Group, typename Ptr, typename BinaryOperation>
T reduce_range(Group g, Ptr first, Ptr last, BinaryOperation binary_op) {
  const Closed<T, BinaryOperation> op{binary_op};
  const std::ptrdiff_t count = last - first;
  const auto width = static_cast<std::ptrdiff_t>(g.get_local_linear_range());
  const auto mine = static_cast<std::ptrdiff_t>(g.get_local_linear_id());
  T part = mine < count ? static_cast<T>(first[mine]) : T{};
  for (std::ptrdiff_t start = width; start < count; start += width)
    if (start + mine < count) part = op(part, static_cast<T>(first[start + mine]));
  return detail::reduce_first(g, part, static_cast<std::uint32_t>(count < width ? count : width),
                              op);
}

}  // namespace detail

template <typename Group, typename Ptr, typename T, typename BinaryOperation,
          detail::WhenGroup<Group> = 0>
T joint_reduce(Group g, Ptr first, Ptr last, T init, BinaryOperation binary_op) {
  const T total = detail::reduce_range<T>(g, first, last, binary_op);
  return first == last ? init : static_cast<T>(binary_op(init, total));
}

template <typename Group, typename Ptr, typename BinaryOperation, detail::WhenGroup<Group> = 0>
detail::ValueAt<Ptr> joint_reduce(Group g, Ptr first, Ptr last, BinaryOperation binary_op) {
  using T = detail::ValueAt<Ptr>;
  if constexpr (has_known_identity_v<BinaryOperation, T>)
    return sycl::joint_reduce(g, first, last, known_identity_v<BinaryOperation, T>, binary_op);
  else
    return detail::reduce_range<T>(g, first, last, binary_op);
}

template <typename Group, typename InPtr, typename OutPtr, typename T, typename BinaryOperation,
          detail::WhenGroup<Group> = 0>
OutPtr joint_exclusive_scan(Group g, InPtr first, InPtr last, OutPtr result, T init,
                            BinaryOperation binary_op) {
  return detail::scan_in_rounds<T>(g, first, last, result, [&](const T& x, bool) {
    const T value = sycl::exclusive_scan_over_group(g, x, init, binary_op);
    init = detail::of_last_item(g, static_cast<T>(binary_op(value, x)));
    return value;
  });
}

template <typename Group, typename InPtr, typename OutPtr, typename BinaryOperation,
          detail::WhenGroup<Group> = 0>
OutPtr joint_exclusive_scan(Group g, InPtr first, InPtr last, OutPtr result,
                            BinaryOperation binary_op) {
  return sycl::joint_exclusive_scan(g, first, last, result,
                                    known_identity_v<BinaryOperation, detail::ValueAt<OutPtr>>,
                                    binary_op);
}

template <typename Group, typename InPtr, typename OutPtr, typename BinaryOperation, typename T,
          detail::WhenGroup<Group> = 0>
OutPtr joint_inclusive_scan(Group g, InPtr first, InPtr last, OutPtr result,
                            BinaryOperation binary_op, T init) {
  return detail::scan_in_rounds<T>(g, first, last, result, [&](const T& x, bool) {
    const T value = sycl::inclusive_scan_over_group(g, x, binary_op, init);
    init = detail::of_last_item(g, value);
    return value;
  });
}

template <typename Group, typename InPtr, typename OutPtr, typename BinaryOperation,
          detail::WhenGroup<Group> = 0>
OutPtr joint_inclusive_scan(Group g, InPtr first, InPtr last, OutPtr result,
                            BinaryOperation binary_op) {
  using T = detail::ValueAt<OutPtr>;
  T carry{};
  return detail::scan_in_rounds<T>(g, first, last, result, [&](const T& x, bool is_first) {
    T value = sycl::inclusive_scan_over_group(g, x, binary_op);
    if (!is_first) value = static_cast<T>(binary_op(carry, value));
    carry = detail::of_last_item(g, value);
    return value;
  });
}

template <typename Group, typename Ptr, typename Predicate, detail::WhenGroup<Group> = 0>
bool joint_any_of(Group g, Ptr first, Ptr last, Predicate pred) {
  const auto width = static_cast<std::ptrdiff_t>(g.get_local_linear_range());
  bool found = false;
  for (auto i = static_cast<std::ptrdiff_t>(g.get_local_linear_id()); i < last - first; i += width)
    found |= static_cast<bool>(pred(first[i]));
  return sycl::any_of_group(g, found);
}

template <typename Group, typename Ptr, typename Predicate, detail::WhenGroup<Group> = 0>
bool joint_all_of(Group g, Ptr first, Ptr last, Predicate pred) {
  return !sycl::joint_any_of(g, first, last, [&](auto&& x) { return !pred(x); });
}

template <typename Group, typename Ptr, typename Predicate, detail::WhenGroup<Group> = 0>
bool joint_none_of(Group g, Ptr first, Ptr last, Predicate pred) {
  return !sycl::joint_any_of(g, first, last, pred);
}

}  // namespace sycl
