// Reductions and scans for kernels that are compiled without the plugin. There a shuffle costs a
// switch of fibers for each work-item, so they meet once, and one works for all.
#pragma once

#include <falx/builtins.hpp>

namespace sycl::detail {

/// Calls `work(at, count)` once for the group, where `at(i)` is the `x` of its work-item `i`.
template <typename Group, typename T, typename Work>
T meet(T x, Work work) {
  const falx::Meeting all = __falx_meet(falx::MemoryScope(Group::fence_scope), &x);
  if (all.count != 0)
    work([&](std::size_t i) -> T& { return *static_cast<T*>(all.values[i]); }, all.count);
  return x;
}

template <typename Group, typename T, typename Op>
T reduce_in_meeting(const T& x, Op op) {
  return detail::meet<Group>(x, [&](auto at, std::size_t count) {
    // In pairs, which rounds less than one long sum.
    for (std::size_t step = 1; step < count; step *= 2)
      for (std::size_t i = 0; i + step < count; i += 2 * step) at(i) = op(at(i), at(i + step));
    for (std::size_t i = 1; i < count; ++i) at(i) = at(0);
  });
}

template <typename Group, typename T, typename Op>
T scan_in_meeting(const T& x, Op op) {
  return detail::meet<Group>(x, [&](auto at, std::size_t count) {
    for (std::size_t i = 1; i < count; ++i) at(i) = op(at(i - 1), at(i));
  });
}

template <typename Group, typename T, typename Op>
T exclusive_scan_in_meeting(const T& x, const T& init, Op op) {
  struct Own {
    T x, result;
  };
  const Own own = detail::meet<Group>(Own{x, init}, [&](auto at, std::size_t count) {
    T sum = at(0).x;
    for (std::size_t i = 1; i < count; ++i) {
      at(i).result = op(at(i).result, sum);
      sum = op(sum, at(i).x);
    }
  });
  return own.result;
}

}  // namespace sycl::detail
