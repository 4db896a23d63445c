// The exponential functions, and those that are a step away from them.

#include "devicelib/forms/exponential.hpp"

namespace falx::devicelib {
namespace fast {
namespace {

template <typename T>
T exp(T x) {
  const T bounded = within(x, exp_limit<T>);
  const Exponent<T> n{bounded, std::numbers::log2e_v<T>};
  return n.scale(exp_near_zero(exp_remainder(bounded, n.value())));
}

template <typename T>
T exp2(T x) {
  const T bounded = within(x, 1.5 * exp_limit<T>);
  const Exponent<T> n{bounded, 1};
  return n.scale(exp_near_zero((bounded - n.value()) * ln2<T>.high));
}

template <typename T>
T exp10(T x) {
  constexpr Wide<T> ln10{std::numbers::ln10_v<T>,
                         T(is_float<T> ? -3.1975435632e-8 : -2.1707562233822494e-16)};
  return exp_of_wide(wide_product(x, ln10));
}

template <typename T>
T expm1(T x) {
  // Half of the result leaves room for the last finite ones.
  const T half = scaled_expm1<-1>(at_least(at_most(x, is_float<T> ? 89 : 710), -40));
  return pick(fabs(x) < Limits<T>::epsilon() / 4, x, half + half);
}

template <typename T>
T tanh(T x) {
  const T grown = scaled_expm1<0>(2 * at_most(fabs(x), 20));
  return copysign(grown / (grown + 2), x);
}

template <typename T>
T erf(T x) {
  const T size = at_most(fabs(x), is_float<T> ? 4 : 6);
  return copysign(scaled_expm1<0>(-size * polynomial(size, Polynomials<T>::erf)), x);
}

template <typename T>
T erfc(T x) {
  const T size = at_most(fabs(x), is_float<T> ? 10.25 : 27.5);
  const T reciprocal = 1 / (size + 3);
  const T t = fma(size + size, reciprocal, T(-1));
  const T factor = polynomial(t, Polynomials<T>::erfc) * reciprocal;
  const T tail = exp_of_wide(exact_product(-size, size)) * factor;
  return pick(x < 0, 2 - tail, pick(x == 0, T(1), tail));
}

}  // namespace
}  // namespace fast

FALX_EXPORT(fast, exp, (T x), x)
FALX_EXPORT(fast, exp2, (T x), x)
FALX_EXPORT(fast, exp10, (T x), x)
FALX_EXPORT(fast, expm1, (T x), x)
FALX_EXPORT(fast, tanh, (T x), x)
FALX_EXPORT(fast, erf, (T x), x)
FALX_EXPORT(fast, erfc, (T x), x)

}  // namespace falx::devicelib
