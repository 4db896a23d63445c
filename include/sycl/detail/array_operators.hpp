// The operators of vec, swizzles and marray. They have a namespace of their own, which only those
// classes bring into a lookup, so no other expression pays for them.
#pragma once

#include <sycl/detail/elementwise.hpp>

#include <functional>

namespace sycl::detail::arrays {

/// Whether `Other` may stand beside the array `A`: as its like, or as a scalar.
template <typename A, typename Other>
constexpr bool leads() {
  if constexpr (is_array<A>)
    return std::is_same_v<ValueOf<A>, ValueOf<Other>> ||
           std::is_convertible_v<const Other&, ElementOf<A>>;
  else
    return false;
}

template <typename A, typename B>
std::enable_if_t<leads<A, B>() || leads<B, A>(), ValueOf<std::conditional_t<leads<A, B>(), A, B>>>
common_array();

/// The array that both operands are taken as. An alias is expanded wherever it is named, so its
/// rule is behind a call.
template <typename A, typename B>
using Operands = decltype(arrays::common_array<A, B>());

template <typename A>
using Operand = Operands<std::decay_t<A>, std::decay_t<A>>;

/// An element, to ask whether an operator applies to it.
template <typename Array>
ElementOf<Array> sample();

// The default of B serves a braced list, as in `v += {1, 2}`.
#define FALX_ARITHMETIC(op)                                                                        \
  template <typename A, typename B, typename R = Operands<A, B>,                                   \
            typename = decltype(sample<R>() op sample<R>())>                                       \
  constexpr R operator op(const A& a, const B& b) {                                                \
    return detail::map<R, ElementOf<R>>([](const auto& x, const auto& y) { return x op y; }, a,    \
                                        b);                                                        \
  }                                                                                                \
  template <typename A, typename B = Operand<A>, typename R = Operand<A>, When<leads<R, B>()> = 0, \
            typename = decltype(sample<R>() op sample<R>())>                                       \
  constexpr A&& operator op## = (A && a, const B& b) {                                             \
    a = a op b;                                                                                    \
    return std::forward<A>(a);                                                                     \
  }

FALX_ARITHMETIC(+)
FALX_ARITHMETIC(-)
FALX_ARITHMETIC(*)
FALX_ARITHMETIC(/)
FALX_ARITHMETIC(%)
FALX_ARITHMETIC(&)
FALX_ARITHMETIC(|)
FALX_ARITHMETIC(^)
FALX_ARITHMETIC(<<)
FALX_ARITHMETIC(>>)
#undef FALX_ARITHMETIC

#define FALX_COMPARISON(op)                                                           \
  template <typename A, typename B, typename R = Operands<A, B>>                      \
  constexpr MaskOf<R> operator op(const A& a, const B& b) {                           \
    return detail::map<MaskOf<R>, ElementOf<R>>(                                      \
        [](const auto& x, const auto& y) { return truth<MaskOf<R>>(x op y); }, a, b); \
  }

FALX_COMPARISON(==)
FALX_COMPARISON(!=)
FALX_COMPARISON(<)
FALX_COMPARISON(>)
FALX_COMPARISON(<=)
FALX_COMPARISON(>=)
FALX_COMPARISON(&&)
FALX_COMPARISON(||)
#undef FALX_COMPARISON

template <typename A, typename R = Operand<A>>
constexpr R operator+(const A& a) {
  return a;
}

template <typename A, typename R = Operand<A>>
constexpr R operator-(const A& a) {
  return detail::generate<R>([&](std::size_t i) { return -a[i]; });
}

template <typename A, typename R = Operand<A>, typename = decltype(~sample<R>())>
constexpr R operator~(const A& a) {
  return detail::map<R, ElementOf<R>>(std::bit_not<>{}, a);
}

template <typename A, typename R = Operand<A>>
constexpr MaskOf<R> operator!(const A& a) {
  return a == ElementOf<R>{};
}

template <typename A, typename = Operand<A>>
constexpr A&& operator++(A&& a) {
  return std::forward<A>(a) += 1;
}

template <typename A, typename = Operand<A>>
constexpr A&& operator--(A&& a) {
  return std::forward<A>(a) -= 1;
}

template <typename A, typename R = Operand<A>>
constexpr R operator++(A&& a, int) {
  const R old = a;
  ++a;
  return old;
}

template <typename A, typename R = Operand<A>>
constexpr R operator--(A&& a, int) {
  const R old = a;
  --a;
  return old;
}

}  // namespace sycl::detail::arrays
