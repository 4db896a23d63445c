// What the math functions are made of. docs/host-math.md says how they reach a kernel.
#pragma once

#include <falx/libm.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

/// Exports the template `name` as `falx.KIND.name.f32` and `.f64`, where inline-math looks for it.
#define FALX_EXPORT(kind, name, parameters, ...)                                              \
  FALX_EXPORT_FOR(float, "falx." #kind "." #name ".f32", kind, name, parameters, __VA_ARGS__) \
  FALX_EXPORT_FOR(double, "falx." #kind "." #name ".f64", kind, name, parameters, __VA_ARGS__)
/// Likewise as the function that a GPU calls for the arguments that a fast form cannot serve.
#define FALX_EXPORT_RARE(kind, name, parameters, ...)                                         \
  FALX_EXPORT_FOR(float, "falx.math." #name ".f32.rare", kind, name, parameters, __VA_ARGS__) \
  FALX_EXPORT_FOR(double, "falx.math." #name ".f64.rare", kind, name, parameters, __VA_ARGS__)
#define FALX_EXPORT_FOR(type, symbol, kind, name, parameters, ...)                              \
  namespace for_##type {                                                                        \
    using T = type;                                                                             \
    auto export_##kind##_##name parameters asm(symbol);                                         \
    [[gnu::flatten]] auto export_##kind##_##name parameters { return kind::name(__VA_ARGS__); } \
  }

namespace falx::devicelib {

using libm::copysign, libm::fabs, libm::fma, libm::rint, libm::sqrt, libm::trunc;

template <typename T>
using Limits = std::numeric_limits<T>;
template <typename T>
using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <typename T>
constexpr bool is_float = std::is_same_v<T, float>;
template <typename T>
constexpr T infinity = Limits<T>::infinity();
template <typename T>
constexpr T not_a_number = Limits<T>::quiet_NaN();
template <typename T>
constexpr int fraction_bits = Limits<T>::digits - 1;
template <typename T>
constexpr int bias = Limits<T>::max_exponent - 1;
template <typename T>
constexpr Bits<T> sign_bit = Bits<T>{1} << (8 * sizeof(T) - 1);

/// Adding this to a small number rounds it to an integer, which is left in the sum's low bits.
template <typename T>
constexpr T shifter = T(1.5) / Limits<T>::epsilon();

template <typename T>
constexpr Bits<T> to_bits(T x) {
  return std::bit_cast<Bits<T>>(x);
}

template <typename T>
constexpr T from_bits(Bits<T> bits) {
  return std::bit_cast<T>(bits);
}

/// For exponents of normal numbers.
template <typename T>
constexpr T power_of_two(int exponent) {
  return from_bits<T>(static_cast<Bits<T>>(exponent + bias<T>) << fraction_bits<T>);
}

/// The same for an exponent that is held as a T. No conversion to an integer is needed.
template <typename T>
T power_of_two(T exponent) {
  return from_bits<T>(to_bits(exponent + (shifter<T> + bias<T>)) << fraction_bits<T>);
}

/// A choice between values that are both computed already, so that it needs no branch.
template <typename T>
T pick(bool condition, T if_true, std::type_identity_t<T> if_false) {
  return condition ? if_true : if_false;
}

/// A NaN in `x` is kept, here and in `at_least`. Each is one instruction.
template <typename T>
T at_most(T x, std::type_identity_t<T> limit) {
  return pick(limit < x, limit, x);
}

template <typename T>
T at_least(T x, std::type_identity_t<T> limit) {
  return pick(limit > x, limit, x);
}

/// Negates `x` if the highest bit of `sign` is set.
template <typename T>
T flip_sign(T x, Bits<T> sign) {
  return from_bits<T>(to_bits(x) ^ (sign & sign_bit<T>));
}

/// A number of twice the precision, as a sum.
template <typename T>
struct Wide {
  T high, low;
};

template <typename T>
constexpr Wide<T> widen(long double x) {
  return {static_cast<T>(x), static_cast<T>(x - static_cast<T>(x))};
}

/// Exact, if `large` is zero or has no lower an exponent than `small`.
template <typename T>
Wide<T> exact_sum(T large, T small) {
  const T high = large + small;
  return {high, (large - high) + small};
}

template <typename T>
Wide<T> exact_product(T a, T b) {
  const T high = a * b;
  return {high, fma(a, b, -high)};
}

template <typename T>
Wide<T> wide_product(T a, Wide<T> b) {
  const Wide<T> product = exact_product(a, b.high);
  return {product.high, fma(a, b.low, product.low)};
}

/// Horner's rule. A long polynomial is two chains, of its even and its odd terms, which overlap.
template <typename T, std::size_t Terms>
T polynomial(T x, const std::array<T, Terms>& coefficients) {
  const auto chain = [&](T step, int last, int stride) {
    T sum = coefficients[last];
#pragma unroll
    for (int term = last - stride; term >= 0; term -= stride)
      sum = fma(sum, step, coefficients[term]);
    return sum;
  };
  constexpr int last = Terms - 1;
  if constexpr (Terms < 9) return chain(x, last, 1);
  return fma(chain(x * x, last - 1 + (last % 2), 2), x, chain(x * x, last - (last % 2), 2));
}

}  // namespace falx::devicelib
