#pragma once

#include <falx/libm.hpp>
#include <sycl/detail/signatures.hpp>

namespace sycl {
namespace detail {

/// Whether an element of a mask is set: a bool by its value, an integer by its top bit.
template <typename T>
bool is_set(T element) {
  if constexpr (std::is_same_v<T, bool>)
    return element;
  else
    return static_cast<std::make_signed_t<T>>(element) < 0;
}

template <typename Mask, std::size_t... Index>
std::size_t count_set(const Mask& mask, std::index_sequence<Index...>) {
  return (std::size_t{0} + ... + detail::is_set(detail::element_at(mask, Index)));
}

template <typename Mask>
std::size_t count_set(const Mask& mask) {
  return detail::count_set(mask, std::make_index_sequence<Shape<Mask>::count>{});
}

template <typename Mask>
using Verdict = std::enable_if_t<std::is_integral_v<ElementOf<Mask>>,
                                 std::conditional_t<Shape<Mask>::family == Family::vec, int, bool>>;

}  // namespace detail

// NOLINTBEGIN(bugprone-macro-parentheses): `parameters` brings its own.
#define FALX_RELATION(name, arity, parameters, test)                           \
  template <typename... Args, typename R = detail::Floating<arity, Args...>>   \
  detail::MaskOf<R> name(Args... args) {                                       \
    using Mask = detail::MaskOf<R>;                                            \
    const auto function = [] parameters { return detail::truth<Mask>(test); }; \
    return detail::map<Mask, detail::OperandOf<R>>(function, args...);         \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define FALX_OF_ONE(name, test) FALX_RELATION(name, 1, (auto x), test)
#define FALX_OF_TWO(name, test) FALX_RELATION(name, 2, (auto x, auto y), test)

FALX_OF_ONE(isfinite, __builtin_isfinite(x))
FALX_OF_ONE(isinf, __builtin_isinf(x))
FALX_OF_ONE(isnan, __builtin_isnan(x))
FALX_OF_ONE(isnormal, __builtin_isfinite(x) &&
                          falx::libm::fabs(x) >= std::numeric_limits<detail::ElementOf<R>>::min())
FALX_OF_ONE(signbit, __builtin_signbit(x))
FALX_OF_TWO(isequal, x == y)
FALX_OF_TWO(isnotequal, x != y)
FALX_OF_TWO(isgreater, x > y)
FALX_OF_TWO(isgreaterequal, x >= y)
FALX_OF_TWO(isless, x < y)
FALX_OF_TWO(islessequal, x <= y)
FALX_OF_TWO(islessgreater, __builtin_islessgreater(x, y))
FALX_OF_TWO(isordered, !__builtin_isunordered(x, y))
FALX_OF_TWO(isunordered, __builtin_isunordered(x, y))
#undef FALX_OF_TWO
#undef FALX_OF_ONE
#undef FALX_RELATION

template <typename Mask>
detail::Verdict<Mask> any(Mask mask) {
  return detail::count_set(mask) != 0;
}

template <typename Mask>
detail::Verdict<Mask> all(Mask mask) {
  return detail::count_set(mask) == detail::Shape<Mask>::count;
}

template <typename... Args, typename R = detail::Number<3, Args...>>
R bitselect(Args... args) {
  using T = detail::ElementOf<R>;
  using Bits = detail::BitsOf<T>;
  return detail::map<R, T>(
      [](T a, T b, T c) {
        const auto mask = sycl::bit_cast<Bits>(c);
        return sycl::bit_cast<T>(static_cast<Bits>((sycl::bit_cast<Bits>(a) & ~mask) |
                                                   (sycl::bit_cast<Bits>(b) & mask)));
      },
      args...);
}

template <typename A, typename B, typename Mask, typename R = detail::Number<2, A, B>>
R select(A a, B b, Mask mask) {
  if constexpr (detail::is_array<Mask>) {
    static_assert(detail::Shape<Mask>::count == detail::Shape<R>::count,
                  "select needs a mask with as many elements as its operands");
    return detail::generate<R>([&](std::size_t i) {
      return detail::is_set(mask[i]) ? detail::element_at(b, i) : detail::element_at(a, i);
    });
  } else {
    return mask ? R(b) : R(a);
  }
}

}  // namespace sycl
