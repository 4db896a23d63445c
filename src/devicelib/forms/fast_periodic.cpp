// The trigonometric functions, their inverses, and fmod.

#include "devicelib/forms/angle.hpp"

namespace falx::devicelib {
namespace fast {
namespace {

template <typename T>
T sin(T x) {
  return flip_sign(Angle{x}.sin(), to_bits(x));
}

template <typename T>
T cos(T x) {
  return Angle{x}.cos();
}

template <typename T>
T tan(T x) {
  return sin(x) / cos(x);
}

template <typename T, std::size_t Terms>
T odd_series(T t, T square, const std::array<T, Terms>& tail) {
  return fma(t * square, polynomial(square, tail), t);
}

/// `count` right angles less `angle`.
template <typename T>
T complement(T angle, T count = 1) {
  return (count * right_angle<T>[0]) - (angle - (count * right_angle<T>[1]));
}

/// The angle of a slope, or of its reciprocal if it is `steep`.
template <typename T>
T slope_angle(T slope, bool steep) {
  const T angle = odd_series(slope, slope * slope, Polynomials<T>::atan);
  return pick(steep, complement(angle), angle);
}

template <typename T>
T atan(T x) {
  const T size = fabs(x);
  return copysign(slope_angle(pick(size > 1, 1 / size, size), size > 1), x);
}

template <typename T>
T atan2(T y, T x) {
  const bool steep = fabs(y) > fabs(x);
  const T rise = pick(steep, fabs(x), fabs(y));
  const T run = pick(steep, fabs(y), fabs(x));
  // Two zeros and two infinities have no quotient.
  const T slope = pick(rise == run, pick(run == 0, T(0), 1), rise / run);
  const T angle = slope_angle(slope, steep);
  return copysign(pick(__builtin_signbit(x) != 0, complement(angle, T(2)), angle), y);
}

/// asin |x| up to 1/2, and acos |x| above.
template <typename T>
T nearer_arc(T x) {
  const bool high = fabs(x) > T(0.5);
  const T square = pick(high, fma(fabs(x), T(-0.5), T(0.5)), x * x);
  return odd_series(pick(high, 2 * sqrt(square), fabs(x)), square, Polynomials<T>::asin);
}

template <typename T>
T asin(T x) {
  const T arc = nearer_arc(x);
  return copysign(pick(fabs(x) > T(0.5), complement(arc), arc), x);
}

template <typename T>
T acos(T x) {
  const T arc = nearer_arc(x);
  const T near_an_end = pick(x < 0, complement(arc, T(2)), arc);
  return pick(fabs(x) > T(0.5), near_an_end, complement(copysign(arc, x)));
}

template <typename T>
T fmod(T x, T y) {
  const T rest = fma(-trunc(fabs(x) / fabs(y)), fabs(y), fabs(x));
  // The quotient may have been rounded up to a whole number.
  return copysign(pick(rest < 0, rest + fabs(y), rest), x);
}

}  // namespace
}  // namespace fast

/// The arguments that the fast forms cannot serve.
namespace rare {
namespace {

template <typename T>
bool sin(T x) {
  return fabs(x) > T(is_float<T> ? 0x1p17 : 0x1p40);
}

template <typename T>
bool cos(T x) {
  return sin(x);
}

template <typename T>
bool tan(T x) {
  return sin(x);
}

template <typename T>
bool fmod(T x, T y) {
  return fabs(x) / fabs(y) > 1 / Limits<T>::epsilon() || fabs(y) == infinity<T>;
}

}  // namespace
}  // namespace rare

FALX_EXPORT(fast, sin, (T x), x)
FALX_EXPORT(rare, sin, (T x), x)
FALX_EXPORT(fast, cos, (T x), x)
FALX_EXPORT(rare, cos, (T x), x)
FALX_EXPORT(fast, tan, (T x), x)
FALX_EXPORT(rare, tan, (T x), x)
FALX_EXPORT(fast, asin, (T x), x)
FALX_EXPORT(fast, acos, (T x), x)
FALX_EXPORT(fast, atan, (T x), x)
FALX_EXPORT(fast, atan2, (T y, T x), y, x)
FALX_EXPORT(fast, fmod, (T x, T y), x, y)
FALX_EXPORT(rare, fmod, (T x, T y), x, y)

}  // namespace falx::devicelib
