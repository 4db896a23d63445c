// The scalar math functions, each under one name for float and double. They call the C library's
// names, which the code generators map for each target.
#pragma once

#include <falx/math_builtins.hpp>

#include <cstdint>
#include <type_traits>

namespace falx::libm {

/// The type of the first argument picks the function.
#define FALX_PAIR(prefix, name)               \
  template <typename T, typename... Rest>     \
  auto name(T first, Rest... rest) noexcept { \
    if constexpr (sizeof(T) == sizeof(float)) \
      return prefix##name##f(first, rest...); \
    else                                      \
      return prefix##name(first, rest...);    \
  }

FALX_PAIR(__builtin_, acos)
FALX_PAIR(__builtin_, acosh)
FALX_PAIR(__builtin_, asin)
FALX_PAIR(__builtin_, asinh)
FALX_PAIR(__builtin_, atan)
FALX_PAIR(__builtin_, atan2)
FALX_PAIR(__builtin_, atanh)
FALX_PAIR(__builtin_, cbrt)
FALX_PAIR(__builtin_, ceil)
FALX_PAIR(__builtin_, copysign)
FALX_PAIR(__builtin_, cos)
FALX_PAIR(__builtin_, cosh)
FALX_PAIR(__builtin_, erf)
FALX_PAIR(__builtin_, erfc)
FALX_PAIR(__builtin_, exp)
FALX_PAIR(__builtin_, exp10)
FALX_PAIR(__builtin_, exp2)
FALX_PAIR(__builtin_, expm1)
FALX_PAIR(__builtin_, fabs)
FALX_PAIR(__builtin_, fdim)
FALX_PAIR(__builtin_, floor)
FALX_PAIR(__builtin_, fma)
FALX_PAIR(__builtin_, fmod)
FALX_PAIR(__builtin_, hypot)
FALX_PAIR(__builtin_, ilogb)
FALX_PAIR(__builtin_, ldexp)
FALX_PAIR(__builtin_, lgamma)
FALX_PAIR(__builtin_, log)
FALX_PAIR(__builtin_, log10)
FALX_PAIR(__builtin_, log1p)
FALX_PAIR(__builtin_, log2)
FALX_PAIR(__builtin_, logb)
FALX_PAIR(__builtin_, nextafter)
FALX_PAIR(__builtin_, pow)
FALX_PAIR(__builtin_, remainder)
FALX_PAIR(__builtin_, rint)
FALX_PAIR(__builtin_, round)
FALX_PAIR(__builtin_, sin)
FALX_PAIR(__builtin_, sinh)
FALX_PAIR(__builtin_, tan)
FALX_PAIR(__builtin_, tanh)
FALX_PAIR(__builtin_, tgamma)
FALX_PAIR(__builtin_, trunc)

FALX_PAIR(__falx_, acospi)
FALX_PAIR(__falx_, asinpi)
FALX_PAIR(__falx_, atan2pi)
FALX_PAIR(__falx_, atanpi)
FALX_PAIR(__falx_, cospi)
FALX_PAIR(__falx_, pown)
FALX_PAIR(__falx_, powr)
FALX_PAIR(__falx_, quotient)
FALX_PAIR(__falx_, rootn)
FALX_PAIR(__falx_, sinpi)
FALX_PAIR(__falx_, tanpi)

#ifdef __clang__
FALX_PAIR(__builtin_, fmax)
FALX_PAIR(__builtin_, fmin)
FALX_PAIR(__builtin_, sqrt)
FALX_PAIR(__falx_, rsqrt)
#else
// GCC would call the C library for these, and so leave their loops scalar.

template <typename T>
T fmax(T x, T y) noexcept {
  return (__builtin_isless(x, y) | __builtin_isnan(x)) != 0 ? y : x;
}

template <typename T>
T fmin(T x, T y) noexcept {
  return (__builtin_isless(y, x) | __builtin_isnan(x)) != 0 ? y : x;
}

namespace with_errno {
FALX_PAIR(__builtin_, sqrt)
}

template <typename T>
T sqrt(T x) noexcept {
  using Bits = std::conditional_t<sizeof(T) == sizeof(float), std::uint32_t, std::uint64_t>;
  const T root = copysign(with_errno::sqrt(fabs(x)), x);
  const Bits nan_if_negative = -static_cast<Bits>(__builtin_isless(x, T{0}));
  return __builtin_bit_cast(T, __builtin_bit_cast(Bits, root) | nan_if_negative);
}

template <typename T>
T rsqrt(T x) noexcept {
  return 1 / sqrt(x);
}
#endif
#undef FALX_PAIR

template <typename T>
inline constexpr T pi = static_cast<T>(3.14159265358979323846);

}  // namespace falx::libm
