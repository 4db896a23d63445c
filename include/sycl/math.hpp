// The math functions, for scalars, vec and marray.
#pragma once

#include <falx/builtins.hpp>
#include <falx/libm.hpp>
#include <sycl/detail/signatures.hpp>

namespace sycl {

#define FALX_FROM_LIBM(name, arity)                                                   \
  template <typename... Args, typename R = detail::Floating<arity, Args...>>          \
  R name(Args... args) {                                                              \
    return detail::map<R>([](auto... x) { return falx::libm::name(x...); }, args...); \
  }

FALX_FROM_LIBM(acos, 1)
FALX_FROM_LIBM(acosh, 1)
FALX_FROM_LIBM(acospi, 1)
FALX_FROM_LIBM(asin, 1)
FALX_FROM_LIBM(asinh, 1)
FALX_FROM_LIBM(asinpi, 1)
FALX_FROM_LIBM(atan, 1)
FALX_FROM_LIBM(atanh, 1)
FALX_FROM_LIBM(atanpi, 1)
FALX_FROM_LIBM(ceil, 1)
FALX_FROM_LIBM(cos, 1)
FALX_FROM_LIBM(cosh, 1)
FALX_FROM_LIBM(cospi, 1)
FALX_FROM_LIBM(erf, 1)
FALX_FROM_LIBM(erfc, 1)
FALX_FROM_LIBM(exp, 1)
FALX_FROM_LIBM(exp10, 1)
FALX_FROM_LIBM(exp2, 1)
FALX_FROM_LIBM(expm1, 1)
FALX_FROM_LIBM(fabs, 1)
FALX_FROM_LIBM(floor, 1)
FALX_FROM_LIBM(lgamma, 1)
FALX_FROM_LIBM(log, 1)
FALX_FROM_LIBM(log10, 1)
FALX_FROM_LIBM(log1p, 1)
FALX_FROM_LIBM(log2, 1)
FALX_FROM_LIBM(logb, 1)
FALX_FROM_LIBM(rint, 1)
FALX_FROM_LIBM(round, 1)
FALX_FROM_LIBM(sin, 1)
FALX_FROM_LIBM(sinh, 1)
FALX_FROM_LIBM(sinpi, 1)
FALX_FROM_LIBM(sqrt, 1)
FALX_FROM_LIBM(tan, 1)
FALX_FROM_LIBM(tanh, 1)
FALX_FROM_LIBM(tanpi, 1)
FALX_FROM_LIBM(tgamma, 1)
FALX_FROM_LIBM(trunc, 1)

FALX_FROM_LIBM(atan2, 2)
FALX_FROM_LIBM(atan2pi, 2)
FALX_FROM_LIBM(copysign, 2)
FALX_FROM_LIBM(fdim, 2)
FALX_FROM_LIBM(fmax, 2)
FALX_FROM_LIBM(fmin, 2)
FALX_FROM_LIBM(fmod, 2)
FALX_FROM_LIBM(hypot, 2)
FALX_FROM_LIBM(pow, 2)
FALX_FROM_LIBM(powr, 2)
FALX_FROM_LIBM(remainder, 2)

FALX_FROM_LIBM(fma, 3)
#undef FALX_FROM_LIBM

template <typename... Args, typename R = detail::Floating<1, Args...>>
R cbrt(Args... args) {
  return detail::map<R>(
      [](auto x) {
        const auto root = falx::libm::cbrt(x);
        // glibc's double form misses SYCL's bound of 2 ULP. A Newton step brings it within.
        const bool refine = sizeof x == sizeof(double) && x != 0 && __builtin_isfinite(x);
        return refine ? root - (root - x / (root * root)) / 3 : root;
      },
      args...);
}

template <typename... Args, typename R = detail::Floating<1, Args...>>
R rsqrt(Args... args) {
  return detail::map<R>([](auto x) { return falx::libm::rsqrt(x); }, args...);
}

template <typename... Args, typename R = detail::Floating<3, Args...>>
R mad(Args... args) {
  return detail::map<R>([](auto a, auto b, auto c) { return a * b + c; }, args...);
}

template <typename... Args, typename R = detail::Floating<2, Args...>>
R maxmag(Args... args) {
  using namespace falx;
  return detail::map<R>(
      [](auto x, auto y) {
        return libm::fabs(x) > libm::fabs(y)   ? x
               : libm::fabs(y) > libm::fabs(x) ? y
                                               : libm::fmax(x, y);
      },
      args...);
}

template <typename... Args, typename R = detail::Floating<2, Args...>>
R minmag(Args... args) {
  using namespace falx;
  return detail::map<R>(
      [](auto x, auto y) {
        return libm::fabs(x) < libm::fabs(y)   ? x
               : libm::fabs(y) < libm::fabs(x) ? y
                                               : libm::fmin(x, y);
      },
      args...);
}

template <typename... Args, typename R = detail::Floating<1, Args...>>
detail::WithElement<R, int> ilogb(Args... args) {
  return detail::map<detail::WithElement<R, int>, detail::OperandOf<R>>(
      [](auto x) { return falx::libm::ilogb(x); }, args...);
}

namespace detail {

// The unsigned type that the argument of nan is, holds or converts to.
std::uint16_t nan_code(std::uint16_t);
std::uint32_t nan_code(std::uint32_t);
std::uint64_t nan_code(std::uint64_t);
template <typename T, When<std::is_unsigned_v<ElementOf<T>> && sizeof(ElementOf<T>) >= 2> = 0>
ElementOf<T> nan_code(T);

}  // namespace detail

/// A quiet NaN as wide as `code`, with the low bits of `code` as its payload.
template <typename Code, typename Bits = decltype(detail::nan_code(std::declval<Code>()))>
auto nan(Code code) {
  using T = std::conditional_t<sizeof(Bits) == 2, half,
                               std::conditional_t<sizeof(Bits) == 4, float, double>>;
  return detail::map<detail::WithElement<Code, T>, Bits>(
      [](Bits payload) {
        constexpr auto quiet = sycl::bit_cast<Bits>(std::numeric_limits<T>::quiet_NaN());
        return sycl::bit_cast<T>(
            static_cast<Bits>((quiet | payload) & std::numeric_limits<Bits>::max() >> 1));
      },
      code);
}

namespace detail {

/// Works on the bits, and so serves half too.
template <typename T>
T next_after(T from, T to) {
  if (__builtin_isunordered(Computed<T>(from), Computed<T>(to))) return from + to;
  if (from == to) return to;
  if (from == 0)
    return to > 0 ? std::numeric_limits<T>::denorm_min() : -std::numeric_limits<T>::denorm_min();
  const int step = (from < to) == (from > 0) ? 1 : -1;
  return sycl::bit_cast<T>(static_cast<BitsOf<T>>(sycl::bit_cast<BitsOf<T>>(from) + step));
}

/// Applies a function of a floating-point number and an int.
template <typename R, typename F, typename X, typename N>
R map_with_int(F function, const X& x, const N& n) {
  return detail::generate<R>([&](std::size_t i) {
    return function(detail::operand<OperandOf<R>>(detail::element_at(x, i)),
                    static_cast<int>(detail::element_at(n, i)));
  });
}

}  // namespace detail

template <typename... Args, typename R = detail::Floating<2, Args...>>
R nextafter(Args... args) {
  return detail::map<R, detail::ElementOf<R>>(
      [](auto from, auto to) { return detail::next_after(from, to); }, args...);
}

template <typename X, typename... K, typename R = detail::Floating<sizeof...(K), X>>
R ldexp(X x, K... k) {
  return detail::map_with_int<R>([](auto y, int n) { return falx::libm::ldexp(y, n); }, x, k...);
}

template <typename X, typename N, typename R = detail::Floating<1, X>>
R pown(X x, N n) {
  return detail::map_with_int<R>([](auto y, int k) { return falx::libm::pown(y, k); }, x, n);
}

template <typename X, typename N, typename R = detail::Floating<1, X>>
R rootn(X x, N n) {
  return detail::map_with_int<R>([](auto y, int k) { return falx::libm::rootn(y, k); }, x, n);
}

// The functions with a second result compute both by value: no pointer outlives inlining.
// A call that names template arguments starts with the pointer's type if `x` is a scalar.

template <typename Pointer, typename X, typename R = detail::Floating<1, X>>
R sincos(X x, Pointer cosine) {
  const R sine = sycl::sin(x);
  *cosine = sycl::cos(x);
  return sine;
}

template <typename Pointer, typename X, typename R = detail::Floating<1, X>>
R modf(X x, Pointer whole) {
  using namespace falx;
  const R value = x;
  *whole = sycl::trunc(value);
  return detail::map<R>(
      [](auto y) { return libm::copysign(__builtin_isinf(y) ? 0 : y - libm::trunc(y), y); }, value);
}

template <typename Pointer, typename X, typename R = detail::Floating<1, X>>
R fract(X x, Pointer whole) {
  const R value = x;
  *whole = sycl::floor(value);
  return detail::map<R>(
      [](auto y) {
        using T = decltype(y);
        constexpr T below_one = 1 - T(std::numeric_limits<detail::ElementOf<R>>::epsilon()) / 2;
        const T part = y - falx::libm::floor(y);
        if (y == 0 || __builtin_isinf(y)) return falx::libm::copysign(T(0), y);
        return part > below_one ? below_one : part;
      },
      value);
}

template <typename Pointer, typename X, typename R = detail::Floating<1, X>>
R frexp(X x, Pointer exponent) {
  const R value = x;
  const auto power = detail::map<detail::WithElement<R, int>, detail::OperandOf<R>>(
      [](auto y) { return y != 0 && __builtin_isfinite(y) ? falx::libm::ilogb(y) + 1 : 0; }, value);
  *exponent = power;
  return sycl::ldexp(value, -power);
}

template <typename Pointer, typename X, typename R = detail::Floating<1, X>>
R lgamma_r(X x, Pointer sign) {
  using namespace falx;
  // Gamma is negative at -0, and between a negative odd number and the next integer up.
  *sign = detail::map<detail::WithElement<R, int>, detail::OperandOf<R>>(
      [](auto y) {
        const auto below = libm::floor(y);
        const bool after_odd = y < 0 && y != below && libm::floor(below / 2) * 2 != below;
        return after_odd || (y == 0 && __builtin_signbit(y)) ? -1 : 1;
      },
      x);
  return sycl::lgamma(x);
}

template <typename Pointer, typename X, typename Y, typename R = detail::Floating<2, X, Y>>
R remquo(X x, Y y, Pointer quotient) {
  *quotient = detail::map<detail::WithElement<R, int>, detail::OperandOf<R>>(
      [](auto a, auto b) { return falx::libm::quotient(a, b); }, x, y);
  return sycl::remainder(x, y);
}

// If `x` is an array, such a call starts with its type.
#define FALX_WITH_NAMED_ARRAY(name)                    \
  template <typename X, typename Pointer>              \
  auto name(detail::NamedArray<X> x, Pointer second) { \
    return sycl::name<Pointer>(x, second);             \
  }

FALX_WITH_NAMED_ARRAY(sincos)
FALX_WITH_NAMED_ARRAY(modf)
FALX_WITH_NAMED_ARRAY(fract)
FALX_WITH_NAMED_ARRAY(frexp)
FALX_WITH_NAMED_ARRAY(lgamma_r)
#undef FALX_WITH_NAMED_ARRAY

template <typename X, typename Y, typename Pointer>
auto remquo(detail::NamedArray<X> x, Y y, Pointer quotient) {
  return sycl::remquo<Pointer>(x, y, quotient);
}

/// These may be less precise than the functions above. They are so for float on CUDA.
namespace native {

#define FALX_NATIVE(name)                                                       \
  template <typename... Args, typename R = detail::Floating<1, Args...>>        \
  R name(Args... args) {                                                        \
    return detail::map<R>(                                                      \
        [](auto x) {                                                            \
          if constexpr (falx::has_plugin && std::is_same_v<decltype(x), float>) \
            return __falx_native_##name(x);                                     \
          else                                                                  \
            return falx::libm::name(x);                                         \
        },                                                                      \
        args...);                                                               \
  }

FALX_NATIVE(cos)
FALX_NATIVE(sin)
FALX_NATIVE(tan)
FALX_NATIVE(exp)
FALX_NATIVE(exp2)
FALX_NATIVE(exp10)
FALX_NATIVE(log)
FALX_NATIVE(log2)
FALX_NATIVE(log10)
FALX_NATIVE(sqrt)
#undef FALX_NATIVE

using sycl::powr, sycl::rsqrt;

template <typename... Args, typename R = detail::Floating<2, Args...>>
R divide(Args... args) {
  return detail::map<R>(
      [](auto x, auto y) {
        if constexpr (falx::has_plugin && std::is_same_v<decltype(x), float>)
          return __falx_native_divide(x, y);
        else
          return x / y;
      },
      args...);
}

template <typename... Args, typename R = detail::Floating<1, Args...>>
R recip(Args... args) {
  return native::divide(detail::ElementOf<R>(1), args...);
}

}  // namespace native

/// These have a bound on their error, which a GPU's approximations pass for large arguments.
namespace half_precision {

using native::divide, native::recip, native::sqrt;
using sycl::cos, sycl::sin, sycl::tan;
using sycl::exp, sycl::exp2, sycl::exp10;
using sycl::log, sycl::log2, sycl::log10;
using sycl::powr, sycl::rsqrt;

}  // namespace half_precision

}  // namespace sycl
