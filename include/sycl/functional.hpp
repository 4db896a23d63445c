// The function objects of reductions and group algorithms, and their identities.
#pragma once

#include <sycl/detail/elementwise.hpp>

#include <functional>

namespace sycl {

template <typename T = void>
struct plus : std::plus<T> {};
template <typename T = void>
struct multiplies : std::multiplies<T> {};
template <typename T = void>
struct bit_and : std::bit_and<T> {};
template <typename T = void>
struct bit_or : std::bit_or<T> {};
template <typename T = void>
struct bit_xor : std::bit_xor<T> {};

template <typename T = void>
struct logical_and {
  constexpr T operator()(const T& x, const T& y) const { return x && y; }
};
template <>
struct logical_and<void> : std::logical_and<> {};

template <typename T = void>
struct logical_or {
  constexpr T operator()(const T& x, const T& y) const { return x || y; }
};
template <>
struct logical_or<void> : std::logical_or<> {};

template <typename T = void>
struct minimum {
  constexpr T operator()(const T& x, const T& y) const {
    if constexpr (detail::is_array<T>)
      return detail::map<T, detail::ElementOf<T>>(minimum<detail::ElementOf<T>>{}, x, y);
    else
      return y < x ? T(y) : T(x);
  }
};
template <>
struct minimum<void> {
  template <typename T, typename U>
  constexpr auto operator()(const T& x, const U& y) const {
    return minimum<std::common_type_t<T, U>>{}(x, y);
  }
};

template <typename T = void>
struct maximum {
  constexpr T operator()(const T& x, const T& y) const {
    if constexpr (detail::is_array<T>)
      return detail::map<T, detail::ElementOf<T>>(maximum<detail::ElementOf<T>>{}, x, y);
    else
      return x < y ? T(y) : T(x);
  }
};
template <>
struct maximum<void> {
  template <typename T, typename U>
  constexpr auto operator()(const T& x, const U& y) const {
    return maximum<std::common_type_t<T, U>>{}(x, y);
  }
};

namespace detail {

enum class Operation {
  other,
  plus,
  multiplies,
  bit_and,
  bit_or,
  bit_xor,
  logical_and,
  logical_or,
  minimum,
  maximum
};

template <typename Op, typename T, template <typename> class... Templates>
inline constexpr bool is_one_of =
    ((std::is_same_v<Op, Templates<T>> || std::is_same_v<Op, Templates<void>>) || ...);

/// What `Op` does to a `T`. The standard library's function objects count as SYCL's.
template <typename Op, typename T>
constexpr Operation operation_of() {
  if (is_one_of<Op, T, plus, std::plus>) return Operation::plus;
  if (is_one_of<Op, T, multiplies, std::multiplies>) return Operation::multiplies;
  if (is_one_of<Op, T, bit_and, std::bit_and>) return Operation::bit_and;
  if (is_one_of<Op, T, bit_or, std::bit_or>) return Operation::bit_or;
  if (is_one_of<Op, T, bit_xor, std::bit_xor>) return Operation::bit_xor;
  if (is_one_of<Op, T, logical_and, std::logical_and>) return Operation::logical_and;
  if (is_one_of<Op, T, logical_or, std::logical_or>) return Operation::logical_or;
  if (is_one_of<Op, T, minimum>) return Operation::minimum;
  if (is_one_of<Op, T, maximum>) return Operation::maximum;
  return Operation::other;
}

template <typename T>
constexpr bool has_identity(Operation operation) {
  switch (operation) {
    case Operation::other: return false;
    case Operation::bit_and:
    case Operation::bit_or:
    case Operation::bit_xor: return std::is_integral_v<T>;
    case Operation::logical_and:
    case Operation::logical_or: return std::is_same_v<T, bool>;
    default: return is_number<T>;
  }
}

template <typename T>
constexpr T identity_of(Operation operation) {
  using Limits = std::numeric_limits<T>;
  switch (operation) {
    case Operation::multiplies:
    case Operation::logical_and: return T(1);
    case Operation::bit_and: return T(-1);
    case Operation::minimum: return Limits::has_infinity ? Limits::infinity() : Limits::max();
    case Operation::maximum:
      return Limits::has_infinity ? T(-Limits::infinity()) : Limits::lowest();
    default: return T(0);
  }
}

template <typename Op, typename T, bool = has_identity<T>(operation_of<Op, T>())>
struct Identity {
  using Exists = std::false_type;
};
template <typename Op, typename T>
struct Identity<Op, T, true> {
  using Exists = std::true_type;
  static constexpr T value = identity_of<T>(operation_of<Op, T>());
};

}  // namespace detail

template <typename BinaryOperation, typename AccumulatorT>
struct known_identity
    : detail::Identity<std::remove_cv_t<BinaryOperation>, std::remove_cv_t<AccumulatorT>> {};
template <typename BinaryOperation, typename AccumulatorT>
inline constexpr AccumulatorT known_identity_v =
    known_identity<BinaryOperation, AccumulatorT>::value;

template <typename BinaryOperation, typename AccumulatorT>
struct has_known_identity
    : detail::Identity<std::remove_cv_t<BinaryOperation>, std::remove_cv_t<AccumulatorT>>::Exists {
};
template <typename BinaryOperation, typename AccumulatorT>
inline constexpr bool has_known_identity_v =
    has_known_identity<BinaryOperation, AccumulatorT>::value;

}  // namespace sycl
