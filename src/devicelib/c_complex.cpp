// What Clang and std::complex call for complex numbers. Products and quotients treat infinities as
// Annex G of the C standard says; the other functions serve finite arguments.

#include <cmath>
#include <limits>

namespace {

/// Passed and returned as C's `T _Complex` is.
template <typename T>
struct Complex {
  T re;
  T im;
};

template <typename T>
constexpr T infinity = std::numeric_limits<T>::infinity();

template <typename T>
bool is_infinite(Complex<T> z) {
  return std::isinf(z.re) || std::isinf(z.im);
}

template <typename T>
bool is_finite(Complex<T> z) {
  return std::isfinite(z.re) && std::isfinite(z.im);
}

template <typename T>
bool is_lost(Complex<T> z) {
  return std::isnan(z.re) && std::isnan(z.im);
}

/// Where an infinite number points; any other number with zeros for its NaNs.
template <typename T>
Complex<T> direction(Complex<T> z) {
  const auto part = [infinite = is_infinite(z)](T x) {
    if (infinite) return std::copysign(std::isinf(x) ? T{1} : T{0}, x);
    return std::isnan(x) ? std::copysign(T{0}, x) : x;
  };
  return {part(z.re), part(z.im)};
}

template <typename T>
Complex<T> scaled(Complex<T> z, T factor) {
  return {z.re * factor, z.im * factor};
}

template <typename T>
Complex<T> plain_product(Complex<T> a, Complex<T> b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

template <typename T>
Complex<T> conjugate(Complex<T> z) {
  return {z.re, -z.im};
}

template <typename T>
Complex<T> product(Complex<T> a, Complex<T> b) {
  const Complex<T> plain = plain_product(a, b);
  if (!is_lost(plain) || !(is_infinite(a) || is_infinite(b))) return plain;
  return scaled(plain_product(direction(a), direction(b)), infinity<T>);
}

/// Smith's method: it never squares the divisor, which could overflow.
template <typename T>
Complex<T> plain_quotient(Complex<T> a, Complex<T> b) {
  if (std::fabs(b.re) < std::fabs(b.im)) {
    a = {a.im, -a.re};
    b = {b.im, -b.re};
  }
  const T ratio = b.im / b.re;
  const T divisor = b.re + b.im * ratio;
  return {(a.re + a.im * ratio) / divisor, (a.im - a.re * ratio) / divisor};
}

template <typename T>
Complex<T> quotient(Complex<T> a, Complex<T> b) {
  const Complex<T> plain = plain_quotient(a, b);
  if (!is_lost(plain)) return plain;
  if (b.re == 0 && b.im == 0) return scaled(a, std::copysign(infinity<T>, b.re));
  if (is_infinite(a) && is_finite(b))
    return scaled(plain_product(direction(a), conjugate(b)), infinity<T>);
  if (is_finite(a) && is_infinite(b))
    return scaled(plain_product(a, conjugate(direction(b))), T{0});
  return plain;
}

template <typename T>
Complex<T> exponential(Complex<T> z) {
  if (z.im == 0) return {std::exp(z.re), z.im};
  return scaled<T>({std::cos(z.im), std::sin(z.im)}, std::exp(z.re));
}

template <typename T>
Complex<T> logarithm(Complex<T> z) {
  return {std::log(std::hypot(z.re, z.im)), std::atan2(z.im, z.re)};
}

template <typename T>
Complex<T> power(Complex<T> base, Complex<T> exponent) {
  return exponential(product(exponent, logarithm(base)));
}

template <typename T>
Complex<T> square_root(Complex<T> z) {
  if (z.re == 0 && z.im == 0) return {0, z.im};
  const T larger = std::sqrt(std::fabs(z.re) / 2 + std::hypot(z.re, z.im) / 2);
  const T smaller = std::fabs(z.im) / (2 * larger);
  if (z.re >= 0) return {larger, std::copysign(smaller, z.im)};
  return {smaller, std::copysign(larger, z.im)};
}

template <typename T>
Complex<T> hyperbolic_sine(Complex<T> z) {
  return {std::sinh(z.re) * std::cos(z.im), std::cosh(z.re) * std::sin(z.im)};
}

template <typename T>
Complex<T> hyperbolic_cosine(Complex<T> z) {
  return {std::cosh(z.re) * std::cos(z.im), std::sinh(z.re) * std::sin(z.im)};
}

template <typename T>
Complex<T> hyperbolic_tangent(Complex<T> z) {
  const T real = std::tanh(z.re);
  const T imaginary = std::tan(z.im);
  return plain_quotient<T>({real, imaginary}, {1, real * imaginary});
}

template <typename T>
Complex<T> times_i(Complex<T> z) {
  return {-z.im, z.re};
}

template <typename T>
Complex<T> over_i(Complex<T> z) {
  return {z.im, -z.re};
}

// The inverses follow Kahan's "Branch Cuts for Complex Elementary Functions".

template <typename T>
Complex<T> arc_sine(Complex<T> z) {
  const Complex<T> below = square_root<T>({1 - z.re, -z.im});
  const Complex<T> above = square_root<T>({1 + z.re, z.im});
  return {std::atan2(z.re, plain_product(below, above).re),
          std::asinh(plain_product(conjugate(below), above).im)};
}

template <typename T>
Complex<T> arc_cosine(Complex<T> z) {
  const Complex<T> below = square_root<T>({1 - z.re, -z.im});
  const Complex<T> above = square_root<T>({1 + z.re, z.im});
  return {2 * std::atan2(below.re, above.re),
          std::asinh(plain_product(conjugate(above), below).im)};
}

template <typename T>
Complex<T> area_cosine(Complex<T> z) {
  const Complex<T> angle = arc_cosine(z);
  return {std::fabs(angle.im), std::copysign(angle.re, z.im)};
}

template <typename T>
Complex<T> area_tangent(Complex<T> z) {
  const T x = std::fabs(z.re);
  const T y_squared = z.im * z.im;
  return {std::copysign(std::log1p(4 * x / ((1 - x) * (1 - x) + y_squared)) / 4, z.re),
          std::atan2(2 * z.im, (1 - x) * (1 + x) - y_squared) / 2};
}

using Float = Complex<float>;
using Double = Complex<double>;
static_assert(sizeof(Float) == 2 * sizeof(float) && sizeof(Double) == 2 * sizeof(double));

}  // namespace

extern "C" {

Float __mulsc3(float a, float b, float c, float d) { return product<float>({a, b}, {c, d}); }
Double __muldc3(double a, double b, double c, double d) { return product<double>({a, b}, {c, d}); }
Float __divsc3(float a, float b, float c, float d) { return quotient<float>({a, b}, {c, d}); }
Double __divdc3(double a, double b, double c, double d) { return quotient<double>({a, b}, {c, d}); }

float cabsf(Float z) { return std::hypot(z.re, z.im); }
double cabs(Double z) { return std::hypot(z.re, z.im); }
float cargf(Float z) { return std::atan2(z.im, z.re); }
double carg(Double z) { return std::atan2(z.im, z.re); }

Float cexpf(Float z) { return exponential(z); }
Double cexp(Double z) { return exponential(z); }
Float clogf(Float z) { return logarithm(z); }
Double clog(Double z) { return logarithm(z); }
Float cpowf(Float base, Float exponent) { return power(base, exponent); }
Double cpow(Double base, Double exponent) { return power(base, exponent); }
Float csqrtf(Float z) { return square_root(z); }
Double csqrt(Double z) { return square_root(z); }

Float csinhf(Float z) { return hyperbolic_sine(z); }
Double csinh(Double z) { return hyperbolic_sine(z); }
Float ccoshf(Float z) { return hyperbolic_cosine(z); }
Double ccosh(Double z) { return hyperbolic_cosine(z); }
Float ctanhf(Float z) { return hyperbolic_tangent(z); }
Double ctanh(Double z) { return hyperbolic_tangent(z); }

Float csinf(Float z) { return over_i(hyperbolic_sine(times_i(z))); }
Double csin(Double z) { return over_i(hyperbolic_sine(times_i(z))); }
Float ccosf(Float z) { return hyperbolic_cosine(times_i(z)); }
Double ccos(Double z) { return hyperbolic_cosine(times_i(z)); }
Float ctanf(Float z) { return over_i(hyperbolic_tangent(times_i(z))); }
Double ctan(Double z) { return over_i(hyperbolic_tangent(times_i(z))); }

Float casinf(Float z) { return arc_sine(z); }
Double casin(Double z) { return arc_sine(z); }
Float cacosf(Float z) { return arc_cosine(z); }
Double cacos(Double z) { return arc_cosine(z); }
Float catanf(Float z) { return over_i(area_tangent(times_i(z))); }
Double catan(Double z) { return over_i(area_tangent(times_i(z))); }

Float casinhf(Float z) { return times_i(arc_sine(over_i(z))); }
Double casinh(Double z) { return times_i(arc_sine(over_i(z))); }
Float cacoshf(Float z) { return area_cosine(z); }
Double cacosh(Double z) { return area_cosine(z); }
Float catanhf(Float z) { return area_tangent(z); }
Double catanh(Double z) { return area_tangent(z); }

}  // extern "C"
