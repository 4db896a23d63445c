// The scalar math functions, each under one name for float and double. They call the C library's
// names, which the code generators map for each target.
#pragma once

#include <falx/math_builtins.hpp>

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
FALX_PAIR(__builtin_, fmax)
FALX_PAIR(__builtin_, fmin)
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
FALX_PAIR(__builtin_, sqrt)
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
FALX_PAIR(__falx_, rsqrt)
FALX_PAIR(__falx_, sinpi)
FALX_PAIR(__falx_, tanpi)
#undef FALX_PAIR

template <typename T>
inline constexpr T pi = static_cast<T>(3.14159265358979323846);

}  // namespace falx::libm
