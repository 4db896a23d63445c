// The exponential function, in the forms that others are built on.
#pragma once

#include "devicelib/forms/arithmetic.hpp"
#include "devicelib/forms/polynomials.hpp"

#include <numbers>

namespace falx::devicelib {

/// The low part for double goes beyond what long double holds.
template <typename T>
constexpr Wide<T> ln2 = is_float<T> ? widen<T>(std::numbers::ln2_v<long double>)
                                    : Wide<T>{std::numbers::ln2_v<T>, T(2.3190468138462996e-17)};

/// Beyond this, either way, exp is infinite or zero.
template <typename T>
constexpr T exp_limit = is_float<T> ? 105 : 746;

template <typename T>
T within(T x, std::type_identity_t<T> limit) {
  return at_least(at_most(x, limit), -limit);
}

/// An integer of up to twice the range of T's exponents.
template <typename T>
class Exponent {
public:
  /// The one nearest to `x * factor`.
  Exponent(T x, T factor) : shifted_{fma(x, factor, offset)} {}

  T value() const { return shifted_ - offset; }

  /// Multiplies by two to this power, in two halves, so that the product can overflow or be
  /// subnormal.
  T scale(T x) const {
    const Bits<T> half = to_bits(shifted_) >> 1 << fraction_bits<T>;
    return x * from_bits<T>(half) * from_bits<T>((to_bits(shifted_) << fraction_bits<T>)-half);
  }

private:
  static constexpr T offset = shifter<T> + (2 * bias<T>);
  T shifted_;
};

/// x - n log 2.
template <typename T>
T exp_remainder(T x, T n) {
  return fma(n, -ln2<T>.low, fma(n, -ln2<T>.high, x));
}

/// For |r| up to log(2) / 2.
template <typename T>
T exp_near_zero(T r) {
  return fma(fma(polynomial(r, Polynomials<T>::exp), r, T(1)), r, T(1));
}

/// (exp(x) - 1) * factor, where `factor` is 2^shift and 2^shift exp(x) is a normal number.
template <int Shift, typename T>
T scaled_expm1(T x) {
  constexpr T offset = shifter<T> + bias<T> + Shift;
  const T shifted = fma(x, std::numbers::log2e_v<T>, offset);
  const T r = exp_remainder(x, shifted - offset);
  const T power = from_bits<T>(to_bits(shifted) << fraction_bits<T>);
  const T rest = fma(r * r, polynomial(r, Polynomials<T>::exp), r);
  return fma(power, rest, power - power_of_two<T>(Shift));
}

/// Close enough that a result which T can hold, such as 10^3, comes out exactly.
template <typename T>
T exp_of_wide(Wide<T> x) {
  const T high = within(x.high, exp_limit<T>);
  const T low = pick(fabs(x.high) < exp_limit<T>, x.low, 0);
  const Exponent<T> n{high, std::numbers::log2e_v<T>};
  const T r_high = fma(n.value(), -ln2<T>.high, high);
  const T r_low = fma(n.value(), -ln2<T>.low, low);
  const T r = r_high + r_low;
  const Wide<T> linear = exact_sum(T(1), r_high);
  return n.scale(linear.high + fma(r * r, polynomial(r, Polynomials<T>::exp), linear.low + r_low));
}

}  // namespace falx::devicelib
