// The members that a vec and its swizzles have in common.
#pragma once

#include <sycl/detail/array_operators.hpp>
#include <sycl/detail/convert.hpp>

namespace sycl::detail::arrays {

/// `Self` provides `operator[]` and `swizzle`.
template <typename Self, typename T, int N>
class VecInterface {
public:
  using element_type = T;
  using value_type = T;

  static constexpr std::size_t size() noexcept { return N; }
  static constexpr std::size_t byte_size() noexcept { return sizeof(T) * (N == 3 ? 4 : N); }
  constexpr std::size_t get_count() const { return size(); }
  constexpr std::size_t get_size() const { return byte_size(); }

  constexpr operator ConversionIf<N == 1, T>() const { return self()[0]; }
  template <typename U, When<N == 1 && std::is_arithmetic_v<U> && !std::is_arithmetic_v<T>> = 0>
  constexpr explicit operator U() const {
    return static_cast<U>(self()[0]);
  }

  template <typename ConvertT, rounding_mode Mode = rounding_mode::automatic>
  vec<ConvertT, N> convert() const {
    return detail::generate<vec<ConvertT, N>>(
        [&](std::size_t i) { return detail::convert<ConvertT, Mode>(self()[i]); });
  }

  template <typename AsT>
  AsT as() const {
    static_assert(sizeof(AsT) == byte_size(), "vec::as needs a type of the same size");
    return sycl::bit_cast<AsT>(vec<T, N>(self()));
  }

  /// A multi_ptr converts to these pointers.
  void load(std::size_t offset, const T* from) {
    self() = detail::generate<vec<T, N>>([&](std::size_t i) { return from[offset * N + i]; });
  }
  void store(std::size_t offset, T* to) const {
    const vec<T, N> value = self();
    for (int i = 0; i < N; ++i) to[offset * N + i] = value[i];
  }

#define FALX_ELEMENT(name, index)                                      \
  constexpr decltype(auto) name() { return self()[checked<index>()]; } \
  constexpr decltype(auto) name() const { return self()[checked<index>()]; }

  FALX_ELEMENT(x, 0)
  FALX_ELEMENT(y, 1)
  FALX_ELEMENT(z, 2)
  FALX_ELEMENT(w, 3)
  FALX_ELEMENT(r, 0)
  FALX_ELEMENT(g, 1)
  FALX_ELEMENT(b, 2)
  FALX_ELEMENT(a, 3)
  FALX_ELEMENT(s0, 0)
  FALX_ELEMENT(s1, 1)
  FALX_ELEMENT(s2, 2)
  FALX_ELEMENT(s3, 3)
  FALX_ELEMENT(s4, 4)
  FALX_ELEMENT(s5, 5)
  FALX_ELEMENT(s6, 6)
  FALX_ELEMENT(s7, 7)
  FALX_ELEMENT(s8, 8)
  FALX_ELEMENT(s9, 9)
  FALX_ELEMENT(sA, 10)
  FALX_ELEMENT(sB, 11)
  FALX_ELEMENT(sC, 12)
  FALX_ELEMENT(sD, 13)
  FALX_ELEMENT(sE, 14)
  FALX_ELEMENT(sF, 15)
#undef FALX_ELEMENT

  constexpr auto lo() { return half_of<0, 1>(self(), Half{}); }
  constexpr auto lo() const { return half_of<0, 1>(self(), Half{}); }
  constexpr auto hi() { return half_of<Half::size(), 1>(self(), Half{}); }
  constexpr auto hi() const { return half_of<Half::size(), 1>(self(), Half{}); }
  constexpr auto even() { return half_of<0, 2>(self(), Half{}); }
  constexpr auto even() const { return half_of<0, 2>(self(), Half{}); }
  constexpr auto odd() { return half_of<1, 2>(self(), Half{}); }
  constexpr auto odd() const { return half_of<1, 2>(self(), Half{}); }

#ifdef SYCL_SIMPLE_SWIZZLES
#include <sycl/detail/simple_swizzles.inc>
#endif

private:
  friend Self;
  VecInterface() = default;

  template <int Index>
  static constexpr int checked() {
    static_assert(Index >= 0 && Index < N, "the vec has no such element");
    return Index;
  }

  using Half = std::make_integer_sequence<int, (N + 1) / 2>;

  /// Three elements count as four; the last stands in for the one that is missing.
  template <int First, int Step, typename Whole, int... I>
  static constexpr auto half_of(Whole& whole, std::integer_sequence<int, I...>) {
    static_assert(N > 1, "a vec of one element has no halves");
    return whole.template swizzle<(First + I * Step < N ? First + I * Step : N - 1)...>();
  }

  constexpr Self& self() { return static_cast<Self&>(*this); }
  constexpr const Self& self() const { return static_cast<const Self&>(*this); }
};

}  // namespace sycl::detail::arrays
