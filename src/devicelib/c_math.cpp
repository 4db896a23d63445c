// The functions of <cmath> and <cstdlib> that are a few steps on top of the others.

#include <bit>
#include <climits>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace {

template <typename T>
using Limits = std::numeric_limits<T>;

template <typename T>
T next_after(T from, T to) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  if (__builtin_isunordered(from, to)) return from + to;
  if (from == to) return to;
  if (from == 0) return to > 0 ? Limits<T>::denorm_min() : -Limits<T>::denorm_min();
  const auto bits = std::bit_cast<Bits>(from);
  const bool away_from_zero = (from < to) == (from > 0);
  return std::bit_cast<T>(away_from_zero ? bits + 1 : bits - 1);
}

int finite_exponent(float x) {
  int exponent = 0;
  static_cast<void>(__builtin_frexpf(x, &exponent));
  return exponent - 1;
}

int finite_exponent(double x) {
  int exponent = 0;
  static_cast<void>(__builtin_frexp(x, &exponent));
  return exponent - 1;
}

template <typename T>
int integer_exponent(T x) {
  // INT_MIN is glibc's FP_ILOGB0 and FP_ILOGBNAN.
  if (x == 0 || __builtin_isnan(x)) return INT_MIN;
  return __builtin_isinf(x) ? INT_MAX : finite_exponent(x);
}

template <typename T>
T real_exponent(T x) {
  if (x == 0) return -Limits<T>::infinity();
  return __builtin_isfinite(x) ? static_cast<T>(finite_exponent(x)) : x * x;
}

int saturate(long value) {
  if (value < INT_MIN) return INT_MIN;
  return value > INT_MAX ? INT_MAX : static_cast<int>(value);
}

}  // namespace

extern "C" {

float nextafterf(float from, float to) { return next_after(from, to); }
double nextafter(double from, double to) { return next_after(from, to); }

int ilogbf(float x) { return integer_exponent(x); }
int ilogb(double x) { return integer_exponent(x); }

float logbf(float x) { return real_exponent(x); }
double logb(double x) { return real_exponent(x); }

float fdimf(float x, float y) { return x <= y ? 0 : x - y; }
double fdim(double x, double y) { return x <= y ? 0 : x - y; }

float scalblnf(float x, long exponent) { return __builtin_ldexpf(x, saturate(exponent)); }
double scalbln(double x, long exponent) { return __builtin_ldexp(x, saturate(exponent)); }

float nanf(const char*) { return Limits<float>::quiet_NaN(); }
double nan(const char*) { return Limits<double>::quiet_NaN(); }

int abs(int x) noexcept { return __builtin_abs(x); }
long labs(long x) noexcept { return __builtin_labs(x); }
long long llabs(long long x) noexcept { return __builtin_llabs(x); }

}  // extern "C"
