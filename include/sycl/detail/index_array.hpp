// What range and id have in common.
#pragma once

#include <sycl/detail/traits.hpp>

#include <cstddef>
#include <utility>

namespace sycl::detail {

template <typename T>
using WhenIndex = When<std::is_integral_v<T> || std::is_enum_v<T>>;

/// `Self` is the range or id that derives from this.
template <typename Self, int Dimensions>
class IndexArray {
  static_assert(Dimensions >= 1 && Dimensions <= 3, "an index space has 1, 2 or 3 dimensions");

public:
  static constexpr int dimensions = Dimensions;

  constexpr std::size_t get(int dimension) const noexcept { return values_[dimension]; }
  constexpr std::size_t& operator[](int dimension) noexcept { return values_[dimension]; }
  constexpr std::size_t operator[](int dimension) const noexcept { return values_[dimension]; }

  friend constexpr bool operator==(const Self& a, const Self& b) noexcept {
    for (int d = 0; d < Dimensions; ++d)
      if (a[d] != b[d]) return false;
    return true;
  }
  friend constexpr bool operator!=(const Self& a, const Self& b) noexcept { return !(a == b); }

#define FALX_BINARY(op)                                                      \
  friend constexpr Self operator op(const Self& a, const Self& b) noexcept { \
    return from([&](int d) { return a[d] op b[d]; });                        \
  }                                                                          \
  template <typename T, WhenIndex<T> = 0>                                    \
  friend constexpr Self operator op(const Self& a, const T& b) noexcept {    \
    return a op filled(b);                                                   \
  }                                                                          \
  template <typename T, WhenIndex<T> = 0>                                    \
  friend constexpr Self operator op(const T& a, const Self& b) noexcept {    \
    return filled(a) op b;                                                   \
  }
#define FALX_ASSIGNING(op)                                                                         \
  FALX_BINARY(op)                                                                                  \
  friend constexpr Self& operator op## = (Self & a, const Self& b) noexcept { return a = a op b; } \
  template <typename T, WhenIndex<T> = 0>                                                          \
  friend constexpr Self& operator op## = (Self & a, const T& b) noexcept {                         \
    return a = a op b;                                                                             \
  }

  FALX_ASSIGNING(+)
  FALX_ASSIGNING(-)
  FALX_ASSIGNING(*)
  FALX_ASSIGNING(/)
  FALX_ASSIGNING(%)
  FALX_ASSIGNING(<<)
  FALX_ASSIGNING(>>)
  FALX_ASSIGNING(&)
  FALX_ASSIGNING(|)
  FALX_ASSIGNING(^)
  FALX_BINARY(&&)
  FALX_BINARY(||)
  FALX_BINARY(<)
  FALX_BINARY(>)
  FALX_BINARY(<=)
  FALX_BINARY(>=)
#undef FALX_ASSIGNING
#undef FALX_BINARY

  friend constexpr Self operator+(const Self& a) noexcept { return a; }
  friend constexpr Self operator-(const Self& a) noexcept { return 0 - a; }
  friend constexpr Self& operator++(Self& a) noexcept { return a += 1; }
  friend constexpr Self& operator--(Self& a) noexcept { return a -= 1; }
  friend constexpr Self operator++(Self& a, int) noexcept { return ++a - 1; }
  friend constexpr Self operator--(Self& a, int) noexcept { return --a + 1; }

private:
  friend Self;

  // For `values_{}` Clang emits a loop, which would keep the index in memory.
  constexpr IndexArray() noexcept : IndexArray(std::make_index_sequence<Dimensions>{}) {}
  template <std::size_t... Index>
  constexpr explicit IndexArray(std::index_sequence<Index...>) noexcept : values_{0 * Index...} {}
  template <typename... Sizes>
  constexpr explicit IndexArray(std::size_t first, Sizes... rest) noexcept
      : values_{first, rest...} {}

  /// Has no loop, so that indices reach registers without unrolling.
  template <typename F>
  static constexpr Self from(F value_at) noexcept {
    Self result;
    result[0] = value_at(0);
    if constexpr (Dimensions > 1) result[1] = value_at(1);
    if constexpr (Dimensions > 2) result[2] = value_at(2);
    return result;
  }
  template <typename T>
  static constexpr Self filled(T value) noexcept {
    return from([=](int) { return static_cast<std::size_t>(value); });
  }

  std::size_t values_[Dimensions];
};

/// A range or id from a built-in that takes an axis. Spelled out, so that each axis is a constant.
template <typename Index, auto Builtin>
Index from_axes() noexcept {
  if constexpr (Index::dimensions == 1)
    return {Builtin(0)};
  else if constexpr (Index::dimensions == 2)
    return {Builtin(1), Builtin(0)};
  else
    return {Builtin(2), Builtin(1), Builtin(0)};
}

}  // namespace sycl::detail
