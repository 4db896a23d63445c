// Conversion of one scalar under a rounding mode.
#pragma once

#include <falx/libm.hpp>
#include <sycl/half.hpp>

namespace sycl {

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

namespace detail {

template <rounding_mode Mode, typename T>
T round_to_integer(T x) {
  if constexpr (Mode == rounding_mode::rte || Mode == rounding_mode::automatic)
    return falx::libm::rint(x);
  if constexpr (Mode == rounding_mode::rtp) return falx::libm::ceil(x);
  if constexpr (Mode == rounding_mode::rtn) return falx::libm::floor(x);
  return x;
}

/// -1, 0 or 1 as `rounded`, which came from `exact`, lies below, at or above it.
template <typename Rounded, typename Exact>
int rounding_direction(Rounded rounded, Exact exact) {
  if constexpr (std::is_integral_v<Exact>) {
    // It may have left the range of the integer, whose bound is a power of two.
    constexpr Rounded bound = Rounded(2) * Rounded((std::numeric_limits<Exact>::max() >> 1) + 1);
    if (rounded >= bound) return 1;
    if (rounded < -bound) return -1;
  }
  const auto back = static_cast<Exact>(rounded);
  return (back > exact) - (back < exact);
}

template <typename To, rounding_mode Mode, typename From>
To convert(From value) {
  const Computed<From> x = value;
  constexpr bool directed = Mode != rounding_mode::automatic && Mode != rounding_mode::rte;
  if constexpr (std::is_integral_v<To> && is_floating<From>) {
    return static_cast<To>(round_to_integer<Mode>(x));
  } else if constexpr (is_floating<To> && directed) {
    // From the nearest value, one step in its bits leads toward zero or away from it.
    const auto nearest = static_cast<To>(x);
    const int sign = x > 0 ? 1 : -1;
    const int excess = sign * rounding_direction(Computed<To>(nearest), x);
    const bool away = Mode == (sign > 0 ? rounding_mode::rtp : rounding_mode::rtn);
    const int step = away ? excess < 0 : -(excess > 0);
    return sycl::bit_cast<To>(static_cast<BitsOf<To>>(sycl::bit_cast<BitsOf<To>>(nearest) + step));
  } else {
    return static_cast<To>(x);
  }
}

}  // namespace detail
}  // namespace sycl
