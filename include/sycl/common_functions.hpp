// The common functions, and those that integers and floating-point numbers share.
#pragma once

#include <falx/libm.hpp>
#include <sycl/detail/signatures.hpp>

namespace sycl {

template <typename... Args, typename R = detail::Number<2, Args...>>
constexpr R min(Args... args) {
  return detail::map<R>([](auto x, auto y) { return y < x ? y : x; }, args...);
}

template <typename... Args, typename R = detail::Number<2, Args...>>
constexpr R max(Args... args) {
  return detail::map<R>([](auto x, auto y) { return x < y ? y : x; }, args...);
}

template <typename... Args, typename R = detail::Number<3, Args...>>
R clamp(Args... args) {
  return detail::map<R>(
      [](auto x, auto low, auto high) {
        if constexpr (std::is_integral_v<decltype(x)>)
          return sycl::min(sycl::max(x, low), high);
        else
          return falx::libm::fmin(falx::libm::fmax(x, low), high);
      },
      args...);
}

template <typename... Args, typename R = detail::Number<1, Args...>>
R abs(Args... args) {
  return detail::map<R>(
      [](auto x) {
        if constexpr (std::is_unsigned_v<decltype(x)>)
          return x;
        else if constexpr (std::is_integral_v<decltype(x)>)
          return x < 0 ? -x : x;
        else
          return falx::libm::fabs(x);
      },
      args...);
}

template <typename... Args, typename R = detail::Floating<1, Args...>>
R degrees(Args... args) {
  constexpr auto factor = static_cast<detail::OperandOf<R>>(180 / falx::libm::pi<double>);
  return detail::map<R>([](auto x, auto by) { return x * by; }, args..., factor);
}

template <typename... Args, typename R = detail::Floating<1, Args...>>
R radians(Args... args) {
  constexpr auto factor = static_cast<detail::OperandOf<R>>(falx::libm::pi<double> / 180);
  return detail::map<R>([](auto x, auto by) { return x * by; }, args..., factor);
}

template <typename... Args, typename R = detail::Floating<3, Args...>>
R mix(Args... args) {
  return detail::map<R>([](auto x, auto y, auto a) { return x + (y - x) * a; }, args...);
}

template <typename... Args, typename R = detail::Floating<2, Args...>>
R step(Args... args) {
  return detail::map<R>([](auto edge, auto x) { return x < edge ? 0 : 1; }, args...);
}

template <typename... Args, typename R = detail::Floating<3, Args...>>
R smoothstep(Args... args) {
  // SYCL defines it by this formula, so each step is rounded, for half too.
  using T = detail::ElementOf<R>;
  return detail::map<R, T>(
      [](T edge0, T edge1, T x) {
        const T t = sycl::clamp((x - edge0) / (edge1 - edge0), T(0), T(1));
        return t * t * (3 - 2 * t);
      },
      args...);
}

template <typename X>
detail::Floating<1, X> step(detail::ElementOf<X> edge, detail::NamedArray<X> x) {
  return sycl::step(edge, x);
}

template <typename X>
detail::Floating<1, X> smoothstep(detail::ElementOf<X> edge0, detail::ElementOf<X> edge1,
                                  detail::NamedArray<X> x) {
  return sycl::smoothstep(edge0, edge1, x);
}

template <typename... Args, typename R = detail::Floating<1, Args...>>
R sign(Args... args) {
  return detail::map<R>([](auto x) { return x > 0 ? 1 : x < 0 ? -1 : x == 0 ? x : 0; }, args...);
}

}  // namespace sycl
