// Lets one function serve scalars, vec, swizzles and marray.
#pragma once

#include <sycl/half.hpp>

#include <utility>

namespace sycl {

template <typename DataT, int NumElements>
class vec;
template <typename DataT, std::size_t NumElements>
class marray;

namespace detail {

enum class Family { scalar, vec, marray };

template <typename T>
struct Shape {
  static constexpr Family family = Family::scalar;
  static constexpr std::size_t count = 1;
  using Element = T;
  /// The same shape with other elements.
  template <typename U>
  using With = U;
  /// An element of the result of a comparison.
  using Truth = bool;
};

template <typename T, int N>
struct Shape<vec<T, N>> {
  static constexpr Family family = Family::vec;
  static constexpr std::size_t count = N;
  using Element = T;
  template <typename U>
  using With = vec<U, N>;
  using Truth = std::make_signed_t<BitsOf<T>>;
};

template <typename T, std::size_t N>
struct Shape<marray<T, N>> {
  static constexpr Family family = Family::marray;
  static constexpr std::size_t count = N;
  using Element = T;
  template <typename U>
  using With = marray<U, N>;
  using Truth = bool;
};

template <typename T>
inline constexpr bool is_array = Shape<T>::family != Family::scalar;

template <typename T>
using ElementOf = typename Shape<T>::Element;
template <typename T, typename Element>
using WithElement = typename Shape<T>::template With<Element>;
/// T itself, or the vec that a swizzle stands for.
template <typename T>
using ValueOf = WithElement<T, ElementOf<T>>;
template <typename T>
using MaskOf = WithElement<T, typename Shape<T>::Truth>;

/// In a vec, true has every bit set.
template <typename Mask>
constexpr ElementOf<Mask> truth(bool value) {
  return static_cast<ElementOf<Mask>>(value ? -1 : 0);
}

/// A class that converts to half needs that step spelled out on its way to float.
template <typename Operand, typename T>
constexpr Operand operand(const T& x) {
  if constexpr (std::is_class_v<T> && !std::is_constructible_v<Operand, const T&>) {
    const half value = x;
    return static_cast<Operand>(value);
  } else {
    return static_cast<Operand>(x);
  }
}

/// A scalar, or an array of one, stands for every element.
template <typename T>
constexpr ElementOf<T> element_at(const T& x, [[maybe_unused]] std::size_t index) {
  if constexpr (is_array<T>)
    return x[Shape<T>::count == 1 ? 0 : index];
  else
    return x;
}

template <typename Result, typename F, std::size_t... Index>
constexpr Result generate(F value_at, std::index_sequence<Index...>) {
  return Result(Internal{}, static_cast<ElementOf<Result>>(value_at(Index))...);
}

/// The value whose element `i` is `value_at(i)`. There is no loop, so that the elements reach
/// registers without unrolling.
template <typename Result, typename F>
constexpr Result generate(F value_at) {
  if constexpr (is_array<Result>)
    return detail::generate<Result>(value_at, std::make_index_sequence<Shape<Result>::count>{});
  else
    return static_cast<Result>(value_at(0));
}

/// Applies `function` to each set of elements, converted to `Operand`.
template <typename Result, typename Operand = Computed<ElementOf<Result>>, typename F,
          typename... Args>
constexpr Result map(F function, const Args&... args) {
  if constexpr (is_array<Result>) {
    return detail::generate<Result>([&](std::size_t i) {
      return function(static_cast<Operand>(detail::element_at(args, i))...);
    });
  } else {
    return static_cast<Result>(function(detail::operand<Operand>(args)...));
  }
}

}  // namespace detail
}  // namespace sycl
