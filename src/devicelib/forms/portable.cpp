// The functions that SLEEF gets wrong at the ends of their domains, and those for which LLVM would
// call the C library once a lane. Nothing here needs a fused multiply-add.

#include "devicelib/forms/arithmetic.hpp"
#include "devicelib/forms/calls.hpp"

#include <algorithm>
#include <numbers>

namespace falx::devicelib {

/// In terms of functions that have a fast form.
namespace composed {
namespace {

/// log(1 + ordinary), or log(2 x) where the square of x would overflow on the way to `ordinary`.
template <typename T>
T inverse_hyperbolic(T x, T ordinary) {
  const bool large = x > 1 / Limits<T>::epsilon();
  return call::log1p(pick(large, x, ordinary)) + pick(large, std::numbers::ln2_v<T>, 0);
}

template <typename T>
T asinh(T x) {
  return copysign(inverse_hyperbolic(fabs(x), fabs(x) + (x * x / (1 + sqrt(1 + (x * x))))), x);
}

template <typename T>
T acosh(T x) {
  const T excess = pick(x < 1, not_a_number<T>, x - 1);
  return inverse_hyperbolic(x, excess + sqrt((excess * excess) + (2 * excess)));
}

template <typename T>
T atanh(T x) {
  return copysign(call::log1p(2 * fabs(x) / (1 - fabs(x))) / 2, x);
}

/// exp overflows before sinh and cosh do, so from here on they are exp(x - 2) times a constant.
constexpr int far_out = 64;
constexpr double half_e_squared = 3.694528049465325113615;

template <typename T>
T sinh(T x) {
  const bool far = fabs(x) > far_out;
  const T grown = call::expm1(fabs(x) - pick(far, T(2), 0));
  return copysign(pick(far, grown * T(half_e_squared), (grown + (grown / (grown + 1))) / 2), x);
}

template <typename T>
T cosh(T x) {
  const bool far = fabs(x) > far_out;
  const T grown = call::exp(fabs(x) - pick(far, T(2), 0));
  return pick(far, grown * T(half_e_squared), (grown + (1 / grown)) / 2);
}

template <typename T>
T hypot(T x, T y) {
  constexpr T large = power_of_two<T>((bias<T> / 2) - 4);
  constexpr T step = power_of_two<T>(bias<T> * 3 / 4);
  const T size = fabs(x) + fabs(y);
  const T scale = pick(size > large, 1 / step, pick(size < 1 / large, step, 1));
  const T unscale = pick(size > large, step, pick(size < 1 / large, 1 / step, 1));
  const T a = x * scale;
  const T b = y * scale;
  const bool infinite = fabs(x) == infinity<T> || fabs(y) == infinity<T>;
  return pick(infinite, infinity<T>, sqrt((a * a) + (b * b)) * unscale);
}

template <typename T>
T remainder(T x, T y) {
  // After an even number of divisors, a tie goes to none more, or else to two.
  const T divisor = fabs(y);
  const T rest = call::fmod(fabs(x), 2 * divisor);
  const T once = rest - divisor;
  const T nearest = pick(2 * rest > divisor, pick(2 * once >= divisor, once - divisor, once), rest);
  return flip_sign(nearest, to_bits(x));
}

}  // namespace
}  // namespace composed

/// For the calls that no fast form has replaced.
namespace mended {
namespace {

template <typename T>
T log1p(T x) {
  const bool large = x > Limits<T>::max() / 256;
  return call::log1p(pick(large, x / 256, x)) + pick(large, 8 * std::numbers::ln2_v<T>, T(-0.0));
}

/// SLEEF's exp and pow for double overflow a little early.
template <typename T>
T exp(T x) {
  if constexpr (is_float<T>) return call::exp(x);
  const bool large = x > 709;
  return call::exp(pick(large, x - 1, x)) * pick(large, std::numbers::e_v<T>, 1);
}

template <typename T>
T pow(T x, T y) {
  const T power = call::pow(x, y);
  if (is_float<T> || fabs(power) != infinity<T>) return power;
  const T root = call::pow(fabs(x), y / 2);
  return pick(y == 1, x, pick(root > 1, copysign(root * root, power), power));
}

/// Far to the left, SLEEF underflows on the way. The recurrence starts from further right.
template <typename T>
T tgamma(T x) {
  constexpr int steps = 16;
  const bool far = x < (is_float<T> ? -30 : -160);
  T product = x;
#pragma unroll
  for (int step = 1; step < steps; ++step) product *= x + static_cast<T>(step);
  return call::tgamma(pick(far, x + steps, x)) / pick(far, product, 1);
}

/// SLEEF overflows early. For large x, the duplication formula has only these two terms left.
template <typename T>
T lgamma(T x) {
  const bool large = x > Limits<T>::max() / 1024;
  const T value = call::lgamma(pick(large, x / 2, x));
  return pick(large, (2 * value) + (x * std::numbers::ln2_v<T>), value);
}

/// Long division, in which every step is exact.
template <typename T>
T fmod(T x, T y) {
  const T divisor = fabs(y);
  T rest = pick(divisor > 0 && fabs(x) < infinity<T>, fabs(x), not_a_number<T>);
  T multiple = divisor;
  while (multiple * 256 <= rest) multiple *= 256;
  while (multiple * 2 <= rest) multiple *= 2;
  for (; rest >= divisor; multiple /= 2) rest = pick(rest >= multiple, rest - multiple, rest);
  return copysign(rest, x);
}

}  // namespace
}  // namespace mended

namespace general {
using mended::fmod;
}

/// For LLVM's intrinsics, where the processor has no instruction.
namespace emulated {
namespace {

template <typename T>
T ldexp(T x, int n) {
  // A step down stops short of the subnormal numbers, so that only the last product is rounded.
  constexpr int lowest = 1 - bias<T>;
#pragma unroll
  for (int pass = 0; pass < 2; ++pass) {
    const int step = pick(n > bias<T>, bias<T>, pick(n < lowest, lowest + Limits<T>::digits, 0));
    x *= power_of_two<T>(step);
    n -= step;
  }
  return x * power_of_two<T>(std::clamp(n, lowest, bias<T>));
}

template <typename T>
T rint(T x) {
  constexpr T all_whole = 1 / Limits<T>::epsilon();
  return pick(fabs(x) < all_whole, copysign((fabs(x) + all_whole) - all_whole, x), x);
}

template <typename T>
T floor(T x) {
  return rint(x) - pick(rint(x) > x, T(1), 0);
}

template <typename T>
T ceil(T x) {
  return -floor(-x);
}

template <typename T>
T trunc(T x) {
  return copysign(floor(fabs(x)), x);
}

template <typename T>
T round(T x) {
  constexpr T below_half = from_bits<T>(to_bits(T(0.5)) - 1);
  return copysign(floor(fabs(x) + below_half), x);
}

}  // namespace
}  // namespace emulated

FALX_EXPORT(composed, asinh, (T x), x)
FALX_EXPORT(composed, acosh, (T x), x)
FALX_EXPORT(composed, atanh, (T x), x)
FALX_EXPORT(composed, sinh, (T x), x)
FALX_EXPORT(composed, cosh, (T x), x)
FALX_EXPORT(composed, hypot, (T x, T y), x, y)
FALX_EXPORT(composed, remainder, (T x, T y), x, y)
FALX_EXPORT(mended, log1p, (T x), x)
FALX_EXPORT(mended, exp, (T x), x)
FALX_EXPORT(mended, pow, (T x, T y), x, y)
FALX_EXPORT(mended, tgamma, (T x), x)
FALX_EXPORT(mended, lgamma, (T x), x)
FALX_EXPORT(mended, fmod, (T x, T y), x, y)
FALX_EXPORT_RARE(general, fmod, (T x, T y), x, y)
FALX_EXPORT(emulated, ldexp, (T x, int n), x, n)
FALX_EXPORT(emulated, rint, (T x), x)
FALX_EXPORT(emulated, floor, (T x), x)
FALX_EXPORT(emulated, ceil, (T x), x)
FALX_EXPORT(emulated, trunc, (T x), x)
FALX_EXPORT(emulated, round, (T x), x)

}  // namespace falx::devicelib
