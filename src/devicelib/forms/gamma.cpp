// The gamma functions on a GPU, from Stirling's series. Those for float are computed in double.

#include "devicelib/forms/arithmetic.hpp"
#include "devicelib/forms/calls.hpp"

#include <numbers>

namespace falx::devicelib {
namespace gpu {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double root_of_two_pi = 2.506628274631000502416;
constexpr int series_start = 10;

/// log(gamma(z) / (sqrt(2 pi) z^(z - 1/2) e^-z)), from `series_start` on.
[[gnu::always_inline]] inline double stirling_tail(double z) {
  constexpr std::array terms{1.0 / 12,   -1.0 / 360,      1.0 / 1260, -1.0 / 1680,
                             1.0 / 1188, -691.0 / 360360, 1.0 / 156};
  const double reciprocal = 1 / z;
  return reciprocal * polynomial(reciprocal * reciprocal, terms);
}

[[gnu::always_inline]] inline double sinpi(double x) {
  const double sine = call::sin(pi * (x - rint(x)));
  return rint(rint(x) / 2) * 2 == rint(x) ? sine : -sine;
}

[[gnu::always_inline]] inline double gamma(double x) {
  // Past this, the result is infinite or zero.
  const double size = at_most(fabs(x), 200);
  int steps = 1;
  double product = 1;
  for (; size + steps < series_start; ++steps) product *= size + steps;
  const double z = size + steps;
  const double lost = size - (z - steps);
  // gamma(size + 1) is `partial * half`. The power is halved so that it cannot overflow early.
  const double half = call::pow(z, (z / 2) - 0.25);
  const double partial = half * call::exp(-z) * root_of_two_pi *
                         call::exp(fma(lost, call::log(z), stirling_tail(z))) / product;
  const bool is_whole = rint(x) == x;
  if (x < 0) {
    const double sine = is_whole ? not_a_number<double> : sinpi(x);
    return size < 1 ? pi / (partial * half) / sine : pi / (sine * partial) / half;
  }
  const double result = partial / copysign(size, x) * half;
  return is_whole ? rint(result) : result;
}

[[gnu::always_inline]] inline double log_gamma(double x) {
  const double size = fabs(x);
  if (size == infinity<double> || (x <= 0 && rint(x) == x)) return infinity<double>;
  if (size < Limits<double>::epsilon()) return -call::log(size);
  if (size < series_start) return call::log(fabs(gamma(x)));
  const double logarithm = call::log(size);
  const double of_size =
      fma(size, logarithm - 1, call::log(root_of_two_pi) - (logarithm / 2) + stirling_tail(size));
  return x > 0 ? of_size : call::log(pi / fabs(size * sinpi(x))) - of_size;
}

template <typename T>
T tgamma(T x) {
  return static_cast<T>(gamma(x));
}

template <typename T>
T lgamma(T x) {
  return static_cast<T>(log_gamma(x));
}

}  // namespace
}  // namespace gpu

FALX_EXPORT(gpu, tgamma, (T x), x)
FALX_EXPORT(gpu, lgamma, (T x), x)

}  // namespace falx::devicelib
