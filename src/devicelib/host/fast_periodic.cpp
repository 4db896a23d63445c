// The trigonometric functions, their inverses, and fmod.

#include "devicelib/host/arithmetic.hpp"
#include "devicelib/host/polynomials.hpp"

#include <numbers>

namespace falx::devicelib {
namespace fast {
namespace {

/// pi / 2 as a sum.
template <typename T>
constexpr std::array<T, 3> right_angle =
    is_float<T>
        ? std::array{T(0x1.921fb6p0), T(-0x1.777a5cp-25), T(-0x1.ee59dap-50)}
        : std::array{T(0x1.921fb54442d18p0), T(0x1.1a62633145c07p-54), T(-0x1.f1976b7ed8fbcp-110)};

/// |x| as a number of right angles and a rest. All of it is shared by sin, cos and tan of one x.
template <typename T>
class Angle {
public:
  explicit Angle(T x) {
    const T shifted = fma(fabs(x), 2 * std::numbers::inv_pi_v<T>, shifter<T>);
    quadrant_ = to_bits(shifted);
    T rest = fabs(x);
    for (const T part : right_angle<T>) rest = fma(shifted - shifter<T>, -part, rest);
    const T square = rest * rest;
    const T sine = fma(rest * square, polynomial(square, Polynomials<T>::sin), rest);
    const T cosine = fma(square, polynomial(square, Polynomials<T>::cos), T(1));
    const bool odd = (quadrant_ & 1) != 0;
    sine_ = pick(odd, cosine, sine);
    cosine_ = pick(odd, sine, cosine);
  }

  T sin() const { return flip_sign(sine_, quadrant_ << to_sign); }
  T cos() const { return flip_sign(cosine_, (quadrant_ + 1) << to_sign); }

private:
  /// Moves the bit that counts half turns to the sign's place.
  static constexpr int to_sign = (8 * sizeof(T)) - 2;
  Bits<T> quadrant_;
  T sine_, cosine_;
};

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
