// The math functions of SYCL that C lacks, in terms of those that it has.
//
// This file is built into libfalx and to bitcode. Choices are between values that are already
// computed, so that they become selects, and the float forms use no double.
#include <falx/libm.hpp>

namespace {

namespace libm = falx::libm;
using libm::pi;

template <typename T>
constexpr T not_a_number = static_cast<T>(__builtin_nanf(""));

/// The angle in [-1, 1] that is equal to `x` half-turns. It is exact.
template <typename T>
T within_one_turn(T x) {
  return x - 2 * libm::rint(x / 2);
}

template <typename T>
T sinpi(T x) {
  const T angle = within_one_turn(x);
  const T size = libm::fabs(angle);
  const T mirrored = size > T(0.5) ? 1 - size : size;
  return libm::copysign(libm::sin(pi<T> * mirrored), mirrored == 0 ? x : angle);
}

template <typename T>
T cospi(T x) {
  return libm::sin(pi<T> * (T(0.5) - libm::fabs(within_one_turn(x))));
}

template <typename T>
T tanpi(T x) {
  const T angle = x - libm::rint(x);
  const T size = libm::fabs(angle);
  // Near the pole the tangent would magnify the error of the product; its reciprocal does not.
  const bool steep = size > T(0.25);
  const T tangent = libm::tan(pi<T> * (steep ? T(0.5) - size : size));
  const T sign_of_zero = within_one_turn(x) == 0 ? x : -x;
  return libm::copysign(steep ? 1 / tangent : tangent, angle == 0 ? sign_of_zero : angle);
}

template <typename T>
T powr(T x, T y) {
  const bool zero_power_of_extreme = (y == 0) & ((x == 0) | (__builtin_isinf(x) != 0));
  const bool infinite_power_of_one = (x == 1) & (__builtin_isinf(y) != 0);
  const bool undefined =
      !(x >= 0) | (__builtin_isnan(y) != 0) | zero_power_of_extreme | infinite_power_of_one;
  const T power = libm::pow(libm::fabs(x), y);
  return undefined ? not_a_number<T> : power;
}

template <typename T>
T with_sign_if_odd(T magnitude, T x, int n) {
  return n % 2 != 0 ? libm::copysign(magnitude, x) : magnitude;
}

template <typename T>
T pown(T x, int n) {
  // A float cannot hold the low bits of a large n. They matter only when |x| is next to 1, where
  // the first term of the binomial series makes up for them.
  const int lost = sizeof(T) == sizeof(float) && (n > 1 << 24 || n < -(1 << 24)) ? n % 128 : 0;
  const T size = libm::fabs(x);
  const T correction = static_cast<T>(lost) * (size - 1);
  const T factor = ((lost != 0) & (libm::fabs(correction) < T(0.5))) ? 1 + correction : 1;
  return with_sign_if_odd(libm::pow(size, static_cast<T>(n - lost)) * factor, x, n);
}

template <typename T>
T rootn(T x, int n) {
  // The rounding of 1/n, times log |x|, would cost hundreds of ULP: a factor takes it back.
  const T size = libm::fabs(x);
  const T degree = static_cast<T>(n);
  const T exponent = 1 / degree;
  const T correction = libm::fma(-exponent, degree, T(1)) * exponent * libm::log(size);
  const T root = libm::pow(size, exponent) * (__builtin_isfinite(correction) ? 1 + correction : 1);
  const bool undefined = (n == 0) | ((x < 0) & (n % 2 == 0));
  return undefined ? not_a_number<T> : with_sign_if_odd(root, x, n);
}

template <typename T>
int quotient(T x, T y) {
  const T divisor = libm::fabs(y);
  const T dividend = libm::fmod(libm::fabs(x), 128 * divisor);
  const T times = libm::rint(dividend / divisor - libm::remainder(dividend, divisor) / divisor);
  const int low_bits = static_cast<int>(__builtin_isfinite(times) ? times : 0) % 128;
  return (x < 0) != (y < 0) ? -low_bits : low_bits;
}

}  // namespace

extern "C" {

float __falx_acospif(float x) noexcept { return libm::acos(x) / pi<float>; }
double __falx_acospi(double x) noexcept { return libm::acos(x) / pi<double>; }
float __falx_asinpif(float x) noexcept { return libm::asin(x) / pi<float>; }
double __falx_asinpi(double x) noexcept { return libm::asin(x) / pi<double>; }
float __falx_atanpif(float x) noexcept { return libm::atan(x) / pi<float>; }
double __falx_atanpi(double x) noexcept { return libm::atan(x) / pi<double>; }
float __falx_atan2pif(float y, float x) noexcept { return libm::atan2(y, x) / pi<float>; }
double __falx_atan2pi(double y, double x) noexcept { return libm::atan2(y, x) / pi<double>; }

float __falx_cospif(float x) noexcept { return cospi(x); }
double __falx_cospi(double x) noexcept { return cospi(x); }
float __falx_sinpif(float x) noexcept { return sinpi(x); }
double __falx_sinpi(double x) noexcept { return sinpi(x); }
float __falx_tanpif(float x) noexcept { return tanpi(x); }
double __falx_tanpi(double x) noexcept { return tanpi(x); }

float __falx_powrf(float x, float y) noexcept { return powr(x, y); }
double __falx_powr(double x, double y) noexcept { return powr(x, y); }
float __falx_pownf(float x, int n) noexcept { return pown(x, n); }
double __falx_pown(double x, int n) noexcept { return pown(x, n); }
float __falx_rootnf(float x, int n) noexcept { return rootn(x, n); }
double __falx_rootn(double x, int n) noexcept { return rootn(x, n); }
float __falx_rsqrtf(float x) noexcept { return 1 / __builtin_sqrtf(x); }
double __falx_rsqrt(double x) noexcept { return 1 / __builtin_sqrt(x); }

float __falx_native_cos(float x) noexcept { return libm::cos(x); }
float __falx_native_sin(float x) noexcept { return libm::sin(x); }
float __falx_native_tan(float x) noexcept { return libm::tan(x); }
float __falx_native_exp(float x) noexcept { return libm::exp(x); }
float __falx_native_exp2(float x) noexcept { return libm::exp2(x); }
float __falx_native_exp10(float x) noexcept { return libm::exp10(x); }
float __falx_native_log(float x) noexcept { return libm::log(x); }
float __falx_native_log2(float x) noexcept { return libm::log2(x); }
float __falx_native_log10(float x) noexcept { return libm::log10(x); }
float __falx_native_sqrt(float x) noexcept { return libm::sqrt(x); }
float __falx_native_divide(float x, float y) noexcept { return x / y; }

int __falx_quotientf(float x, float y) noexcept { return quotient(x, y); }
int __falx_quotient(double x, double y) noexcept { return quotient(x, y); }

}  // extern "C"
