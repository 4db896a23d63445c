// Reductions, scans and votes that a group carries out together over a range in memory.
#pragma once

#include <sycl/detail/fold.hpp>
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

template <typename Group, typename Ptr, typename Fold>
typename Fold::Partial fold_range(Group g, Ptr first, Ptr last, const Fold& fold) {
  auto part = fold.start();
  detail::for_each_stride(g, 0, last - first, [&](std::size_t i) {
    part = fold(part, Fold::from_value(static_cast<typename Fold::Value>(first[i])));
  });
  return sycl::reduce_over_group(g, part, fold);
}

}  // namespace detail

template <typename Group, typename Ptr, typename T, typename BinaryOperation,
          detail::WhenGroup<Group> = 0>
T joint_reduce(Group g, Ptr first, Ptr last, T init, BinaryOperation binary_op) {
  const auto fold = detail::fold_of<T>(binary_op);
  return fold.value_of(fold(fold.from_value(init), detail::fold_range(g, first, last, fold)));
}

template <typename Group, typename Ptr, typename BinaryOperation, detail::WhenGroup<Group> = 0>
detail::ValueAt<Ptr> joint_reduce(Group g, Ptr first, Ptr last, BinaryOperation binary_op) {
  const auto fold = detail::fold_of<detail::ValueAt<Ptr>>(binary_op);
  return fold.value_of(detail::fold_range(g, first, last, fold));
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
  bool found = false;
  detail::for_each_stride(g, 0, last - first,
                          [&](std::size_t i) { found |= static_cast<bool>(pred(first[i])); });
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
