// The functions that begin by taking their argument's exponent off: logarithms, pow and cbrt.

#include "devicelib/forms/exponential.hpp"

namespace falx::devicelib {
namespace fast {
namespace {

/// The number 2^exponent (1 + fraction), where 1 + fraction is within a factor sqrt 2 of 1.
template <typename T>
struct Split {
  T exponent, fraction;
};

template <typename T>
Split<T> split_normal(T x, T offset) {
  constexpr Bits<T> lowest = to_bits(std::numbers::sqrt2_v<T> / 2);
  constexpr Bits<T> fraction_mask = (Bits<T>{1} << fraction_bits<T>)-1;
  const Bits<T> bits = to_bits(x) + (to_bits(T(1)) - lowest);
  const T field = from_bits<T>((bits >> fraction_bits<T>) | to_bits(shifter<T>));
  return {field - offset, from_bits<T>((bits & fraction_mask) + lowest) - 1};
}

/// For positive, finite numbers.
template <typename T>
Split<T> split(T x) {
  constexpr T offset = shifter<T> + bias<T>;
  const bool subnormal = x < Limits<T>::min();
  return split_normal(pick(subnormal, x / Limits<T>::epsilon(), x),
                      pick(subnormal, offset + fraction_bits<T>, offset));
}

/// `ordinary`, unless the logarithm of `x` is infinite or undefined.
template <typename T>
T log_or_special(T x, T ordinary) {
  const T unless_positive = pick(x == 0, -infinity<T>, not_a_number<T>);
  return pick(x > 0, pick(x < infinity<T>, ordinary, x), unless_positive);
}

/// log(1 + f) - f. For double, a division is cheaper than the terms that it saves.
template <typename T>
T log_tail(T f) {
  if constexpr (is_float<T>) {
    return f * f * polynomial(f, Polynomials<T>::log);
  } else {
    const T s = f / (2 + f);
    const T square = s * s;
    return s * fma(square + square, polynomial(square, Polynomials<T>::atanh), -f);
  }
}

template <typename T>
T log(T x) {
  const auto [exponent, f] = split(x);
  return log_or_special(x, fma(exponent, ln2<T>.high, f + log_tail(f)));
}

template <typename T>
T log2(T x) {
  constexpr T factor = std::numbers::log2e_v<T>;
  const auto [exponent, f] = split(x);
  return log_or_special(x, exponent + fma(f, factor, log_tail(f) * factor));
}

template <typename T>
T log10(T x) {
  constexpr T factor = std::numbers::log10e_v<T>;
  constexpr Wide<T> of_two = widen<T>(0.301029995663981195213738894724493L);
  const auto [exponent, f] = split(x);
  const T low = fma(f, factor, fma(log_tail(f), factor, exponent * of_two.low));
  return log_or_special(x, fma(exponent, of_two.high, low));
}

template <typename T>
T log1p(T x) {
  const T sum = 1 + x;
  const auto [exponent, rounded] = split_normal(sum, shifter<T> + bias<T>);
  // The fraction again, with the bits of x that the sum has lost.
  const T scale = power_of_two(-exponent);
  const T f = pick(exponent < fraction_bits<T>, fma(x, scale, scale - 1), rounded);
  const T low = f + fma(exponent, ln2<T>.low, log_tail(f));
  return pick(x == 0, x, log_or_special(sum, fma(exponent, ln2<T>.high, low)));
}

/// atanh(s) - s. pow multiplies its error by up to 700 for double, so there it must be wide.
template <typename T>
Wide<T> atanh_tail(T s) {
  if constexpr (is_float<T>) {
    return {s * s * s * polynomial(s * s, Polynomials<T>::atanh), T(-0.0)};
  } else {
    constexpr Wide<T> third = widen<T>(1.0L / 3);
    const Wide<T> square = exact_product(s, s);
    const Wide<T> cube = wide_product(s, square);
    const T rest = fma(square.high, polynomial(square.high, Polynomials<T>::atanh_rest), third.low);
    const Wide<T> tail = wide_product(cube.high, {third.high, rest});
    return {tail.high, fma(cube.low, third.high, tail.low)};
  }
}

/// log(x) / 2, from log(1 + f) = 2 atanh(f / (2 + f)).
template <typename T>
Wide<T> wide_half_log(T x) {
  const auto [exponent, f] = split(x);
  const T reciprocal = 1 / (2 + f);
  const T s = f * reciprocal;
  const T s_low = fma(-s, f, fma(s, T(-2), f)) * reciprocal;
  const Wide<T> tail = atanh_tail(s);
  const Wide<T> whole = wide_product(exponent, {ln2<T>.high / 2, ln2<T>.low / 2});
  const Wide<T> first = exact_sum(whole.high, s);
  const Wide<T> second = exact_sum(first.high, tail.high);
  const T low = fma(s_low, s * s, s_low) + tail.low + whole.low + first.low + second.low;
  if constexpr (is_float<T>) return {second.high, low};
  return exact_sum(second.high, low);
}

template <typename T>
T pow(T x, T y) {
  const T size = fabs(x);
  Wide<T> half_log = wide_half_log(size);
  half_log.high = pick(size == 0, -infinity<T>, pick(size < infinity<T>, half_log.high, size));
  const T power = exp_of_wide(wide_product(y + y, half_log));
  const T magnitude = pick((y == 0) | (size == 1), T(1), power);

  const bool whole = rint(y) == y;
  const bool odd = whole & (rint(y / 2) != y / 2);
  const bool undefined = !whole & (x < 0) & (x > -infinity<T>);
  return pick(undefined, not_a_number<T>, flip_sign(magnitude, pick(odd, to_bits(x), 0)));
}

template <typename T>
T cbrt(T x) {
  constexpr T third = T(1) / 3;
  constexpr T cbrt2 = T(1.2599210498948732);
  const T size = fabs(x);
  const auto [exponent, f] = split(size);
  const T thirds = rint(exponent * third);
  const T left = fma(thirds, T(-3), exponent);
  const T reduced = (1 + f) * power_of_two(left);

  // Newton's steps for the reciprocal of the root need no division.
  T inverse = polynomial(f, Polynomials<T>::inverse_cbrt) *
              pick(left == 0, T(1), pick(left < 0, cbrt2, 1 / cbrt2));
  for (int step = 0; step < (is_float<T> ? 1 : 2); ++step)
    inverse = fma(fma(-reduced * inverse, inverse * inverse, T(1)), inverse * third, inverse);
  const T slope = inverse * inverse;
  const T rough = reduced * slope;
  const Wide<T> square = exact_product(rough, rough);
  const T miss = fma(-rough, square.low, fma(-rough, square.high, reduced));
  const T root = fma(miss, slope * third, rough) * power_of_two(thirds);
  return pick((size > 0) & (size < infinity<T>), copysign(root, x), x);
}

}  // namespace
}  // namespace fast

FALX_EXPORT(fast, log, (T x), x)
FALX_EXPORT(fast, log2, (T x), x)
FALX_EXPORT(fast, log10, (T x), x)
FALX_EXPORT(fast, log1p, (T x), x)
FALX_EXPORT(fast, pow, (T x, T y), x, y)
FALX_EXPORT(fast, cbrt, (T x), x)

}  // namespace falx::devicelib
