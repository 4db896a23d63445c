#pragma once

#include <sycl/math.hpp>

namespace sycl {
namespace detail {

template <typename T>
WithElement<T, OperandOf<T>> widen(const T& x) {
  return detail::map<WithElement<T, OperandOf<T>>>([](auto element) { return element; }, x);
}

template <typename T, std::size_t... Index>
ElementOf<T> sum_of_products(const T& a, const T& b, std::index_sequence<Index...>) {
  return (... + (detail::element_at(a, Index) * detail::element_at(b, Index)));
}

/// The dot product, not yet rounded to half.
template <typename T>
OperandOf<T> wide_dot(const T& a, const T& b) {
  return detail::sum_of_products(detail::widen(a), detail::widen(b),
                                 std::make_index_sequence<Shape<T>::count>{});
}

/// A power of two that keeps the squares of a vector from overflow and underflow, given their sum.
template <typename T>
T rescaling(T squares) {
  using Limits = std::numeric_limits<T>;
  constexpr T large = sizeof(T) == 4 ? 0x1p100 : 0x1p600;
  constexpr T tiny = Limits::min() / Limits::epsilon();
  return squares > Limits::max() ? 1 / large : squares < tiny ? large : 1;
}

}  // namespace detail

template <typename... Args, typename R = detail::Floating<2, Args...>>
detail::ElementOf<R> dot(Args... args) {
  return detail::wide_dot(R(args)...);
}

/// The fourth element, if there is one, is 0.
template <typename A, typename... B, typename R = detail::Floating<2, A, B...>,
          detail::When<detail::Shape<R>::count == 3 || detail::Shape<R>::count == 4> = 0>
R cross(A p0, B... p1) {
  const auto a = detail::widen(p0);
  const auto b = detail::widen(p1...);
  return detail::generate<R>([&](std::size_t i) {
    const std::size_t j = (i + 1) % 3, k = (i + 2) % 3;
    return i == 3 ? 0 : a[j] * b[k] - a[k] * b[j];
  });
}

template <typename... Args, typename R = detail::Floating<1, Args...>>
detail::ElementOf<R> length(Args... args) {
  const auto p = detail::widen(R(args...));
  const auto scale = detail::rescaling(sycl::dot(p, p));
  return sycl::sqrt(sycl::dot(p * scale, p * scale)) / scale;
}

/// Infinite elements count as 1 and the others, beside them, as 0. A zero vector stays as it is.
template <typename... Args, typename R = detail::Floating<1, Args...>>
R normalize(Args... args) {
  auto p = detail::widen(R(args...));
  p *= detail::rescaling(sycl::dot(p, p));
  if (__builtin_isinf(sycl::dot(p, p)))
    p = detail::map<decltype(p)>(
        [](auto x) { return falx::libm::copysign(decltype(x)(__builtin_isinf(x) != 0), x); }, p);
  const auto norm = sycl::sqrt(sycl::dot(p, p));
  return detail::map<R>([=](auto x) { return norm == 0 ? x : x / norm; }, p);
}

template <typename... Args, typename R = detail::Floating<2, Args...>>
detail::ElementOf<R> distance(Args... args) {
  return sycl::length((... - detail::widen(R(args))));
}

template <typename... Args, typename R = detail::Floating<1, Args...>>
detail::ElementOf<R> fast_length(Args... args) {
  return sycl::sqrt(detail::wide_dot(R(args...), R(args...)));
}

template <typename... Args, typename R = detail::Floating<1, Args...>>
R fast_normalize(Args... args) {
  const R p(args...);
  const auto squares = detail::wide_dot(p, p);
  return squares == 0 ? p : p * sycl::rsqrt(squares);
}

template <typename... Args, typename R = detail::Floating<2, Args...>>
detail::ElementOf<R> fast_distance(Args... args) {
  return sycl::fast_length((... - R(args)));
}

}  // namespace sycl
