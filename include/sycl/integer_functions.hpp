// The integer functions. None uses a type wider than 64 bits, which SPIR-V lacks.
#pragma once

#include <sycl/detail/signatures.hpp>

namespace sycl {
namespace detail::integer {

template <typename T>
inline constexpr int width = 8 * sizeof(T);

/// Unsigned, and too wide to be promoted to int: its arithmetic wraps.
template <typename T>
using Wrapping = UnsignedOfSize<sizeof(T) < 4 ? 4 : sizeof(T)>;

template <typename T>
Wrapping<T> bits(T x) {
  return static_cast<BitsOf<T>>(x);
}

template <typename T>
bool is_negative(T x) {
  return std::is_signed_v<T> && bits(x) >> (width<T> - 1) != 0;
}

template <typename T>
T saturated(bool downward) {
  return downward ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
}

template <typename T>
T abs_diff(T x, T y) {
  return x > y ? bits(x) - bits(y) : bits(y) - bits(x);
}

template <typename T>
T add_sat(T x, T y) {
  const T sum = bits(x) + bits(y);
  return (sum < x) == is_negative(y) ? sum : saturated<T>(is_negative(y));
}

template <typename T>
T sub_sat(T x, T y) {
  const T difference = bits(x) - bits(y);
  return (difference > x) == is_negative(y) ? difference : saturated<T>(!is_negative(y));
}

template <typename T>
T hadd(T x, T y) {
  return (x >> 1) + (y >> 1) + (x & y & 1);
}

template <typename T>
T rhadd(T x, T y) {
  return (x >> 1) + (y >> 1) + ((x | y) & 1);
}

template <typename T>
T clz(T x) {
  if constexpr (sizeof(T) == 8)
    return x == 0 ? 64 : __builtin_clzll(bits(x));
  else
    return x == 0 ? width<T> : __builtin_clz(bits(x)) - (32 - width<T>);
}

template <typename T>
T ctz(T x) {
  if constexpr (sizeof(T) == 8)
    return x == 0 ? 64 : __builtin_ctzll(bits(x));
  else
    return x == 0 ? width<T> : __builtin_ctz(bits(x));
}

template <typename T>
T popcount(T x) {
  if constexpr (sizeof(T) == 8)
    return __builtin_popcountll(bits(x));
  else
    return __builtin_popcount(bits(x));
}

template <typename T>
T rotate(T x, T count) {
  constexpr unsigned mask = width<T> - 1;
  return bits(x) << (bits(count) & mask) | bits(x) >> (-bits(count) & mask);
}

template <typename T>
T mul_hi(T x, T y) {
  if constexpr (sizeof(T) < 8) {
    using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
    return static_cast<Wide>(x) * static_cast<Wide>(y) >> width<T>;
  } else {
    constexpr std::uint64_t low = 0xffff'ffff;
    const std::uint64_t a = bits(x), b = bits(y);
    const std::uint64_t middle = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
    const std::uint64_t carry = ((a & low) * (b >> 32) + (middle & low)) >> 32;
    const std::uint64_t high = (a >> 32) * (b >> 32) + (middle >> 32) + carry;
    return high - (is_negative(x) ? b : 0) - (is_negative(y) ? a : 0);
  }
}

template <typename T>
T mad_hi(T a, T b, T c) {
  return bits(mul_hi(a, b)) + bits(c);
}

/// Adds in twice the width. The sum fits if its high half only extends the sign of the low one.
template <typename T>
T mad_sat(T a, T b, T c) {
  const T low = bits(a) * bits(b) + bits(c);
  const T high = bits(mul_hi(a, b)) + (bits(low) < bits(c)) - is_negative(c);
  return high == static_cast<T>(is_negative(low) ? -1 : 0) ? low : saturated<T>(is_negative(high));
}

template <typename T>
T mul24(T x, T y) {
  return bits(x) * bits(y);
}

template <typename T>
T mad24(T x, T y, T z) {
  return bits(x) * bits(y) + bits(z);
}

}  // namespace detail::integer

#define FALX_INTEGER(name, arity)                                                          \
  template <typename... Args, typename R = detail::Integer<arity, Args...>>                \
  R name(Args... args) {                                                                   \
    return detail::map<R>([](auto... x) { return detail::integer::name(x...); }, args...); \
  }

FALX_INTEGER(clz, 1)
FALX_INTEGER(ctz, 1)
FALX_INTEGER(popcount, 1)
FALX_INTEGER(abs_diff, 2)
FALX_INTEGER(add_sat, 2)
FALX_INTEGER(hadd, 2)
FALX_INTEGER(mul24, 2)
FALX_INTEGER(mul_hi, 2)
FALX_INTEGER(rhadd, 2)
FALX_INTEGER(rotate, 2)
FALX_INTEGER(sub_sat, 2)
FALX_INTEGER(mad24, 3)
FALX_INTEGER(mad_hi, 3)
FALX_INTEGER(mad_sat, 3)
#undef FALX_INTEGER

template <typename High, typename Low, typename T = detail::ElementOf<detail::Integer<1, High>>,
          detail::When<sizeof(T) <= 4 &&
                       std::is_same_v<detail::ValueOf<Low>,
                                      detail::WithElement<High, detail::BitsOf<T>>>> = 0>
auto upsample(High high, Low low) {
  using Bits = detail::UnsignedOfSize<2 * sizeof(T)>;
  using Wide = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<Bits>, Bits>;
  return detail::map<detail::WithElement<High, Wide>, Bits>(
      [](Bits h, Bits l) { return h << detail::integer::width<T> | l; }, high, low);
}

}  // namespace sycl
