// The functions of <cmath> and <cstdlib> that are a few steps on top of the others.

#include <bit>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <type_traits>

namespace {

template <typename T>
using Limits = std::numeric_limits<T>;

template <typename T>
T next_after(T from, T to) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  if (std::isunordered(from, to)) return from + to;
  if (from == to) return to;
  if (from == 0) return to > 0 ? Limits<T>::denorm_min() : -Limits<T>::denorm_min();
  const auto bits = std::bit_cast<Bits>(from);
  const bool away_from_zero = (from < to) == (from > 0);
  return std::bit_cast<T>(away_from_zero ? bits + 1 : bits - 1);
}

template <typename T>
int finite_exponent(T x) {
  int exponent = 0;
  static_cast<void>(std::frexp(x, &exponent));
  return exponent - 1;
}

template <typename T>
int integer_exponent(T x) {
  if (x == 0) return FP_ILOGB0;
  if (std::isnan(x)) return FP_ILOGBNAN;
  return std::isinf(x) ? INT_MAX : finite_exponent(x);
}

template <typename T>
T real_exponent(T x) {
  if (x == 0) return -Limits<T>::infinity();
  return std::isfinite(x) ? static_cast<T>(finite_exponent(x)) : x * x;
}

/// C asks for the quotient's sign and its three lowest bits.
template <typename T>
T remainder_and_quotient(T x, T y, int* quotient) {
  const T divisor = std::fabs(y);
  const T dividend = std::fmod(std::fabs(x), 8 * divisor);
  const T rest = std::remainder(dividend, divisor);
  const T count = std::isnan(rest) ? 0 : std::rint(dividend / divisor - rest / divisor);
  *quotient = static_cast<int>(std::signbit(x) == std::signbit(y) ? count : -count);
  return std::signbit(x) ? -rest : rest;
}

int saturate(long value) {
  if (value < INT_MIN) return INT_MIN;
  return value > INT_MAX ? INT_MAX : static_cast<int>(value);
}

}  // namespace

// The C library's headers give the parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

float nextafterf(float from, float to) noexcept { return next_after(from, to); }
double nextafter(double from, double to) noexcept { return next_after(from, to); }

int ilogbf(float x) noexcept { return integer_exponent(x); }
int ilogb(double x) noexcept { return integer_exponent(x); }

float logbf(float x) noexcept { return real_exponent(x); }
double logb(double x) noexcept { return real_exponent(x); }

float fdimf(float x, float y) noexcept { return x <= y ? 0 : x - y; }
double fdim(double x, double y) noexcept { return x <= y ? 0 : x - y; }

float scalblnf(float x, long exponent) noexcept { return std::ldexp(x, saturate(exponent)); }
double scalbln(double x, long exponent) noexcept { return std::ldexp(x, saturate(exponent)); }

float remquof(float x, float y, int* quotient) noexcept {
  return remainder_and_quotient(x, y, quotient);
}
double remquo(double x, double y, int* quotient) noexcept {
  return remainder_and_quotient(x, y, quotient);
}

float nanf(const char*) noexcept { return Limits<float>::quiet_NaN(); }
double nan(const char*) noexcept { return Limits<double>::quiet_NaN(); }

int abs(int x) noexcept { return __builtin_abs(x); }
long labs(long x) noexcept { return __builtin_labs(x); }
long long llabs(long long x) noexcept { return __builtin_llabs(x); }

div_t div(int x, int y) noexcept { return {x / y, x % y}; }
ldiv_t ldiv(long x, long y) noexcept { return {x / y, x % y}; }
lldiv_t lldiv(long long x, long long y) noexcept { return {x / y, x % y}; }

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
