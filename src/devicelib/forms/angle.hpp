#pragma once

#include "devicelib/forms/arithmetic.hpp"
#include "devicelib/forms/polynomials.hpp"

#include <numbers>

namespace falx::devicelib {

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
  /// For a moderate x.
  explicit Angle(T x) : Angle{fabs(x), fma(fabs(x), 2 * std::numbers::inv_pi_v<T>, shifter<T>)} {}

  Angle(Bits<T> quadrant, T rest) : quadrant_{quadrant} {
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
  Angle(T size, T shifted)
      : Angle{to_bits(shifted), less_right_angles(size, shifted - shifter<T>)} {}

  static T less_right_angles(T size, T count) {
    for (const T part : right_angle<T>) size = fma(count, -part, size);
    return size;
  }

  /// Moves the bit that counts half turns to the sign's place.
  static constexpr int to_sign = (8 * sizeof(T)) - 2;
  Bits<T> quadrant_;
  T sine_, cosine_;
};

}  // namespace falx::devicelib
