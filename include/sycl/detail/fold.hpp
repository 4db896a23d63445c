// A fold says how partial results start and how they are combined, with an identity or without.
#pragma once

#include <sycl/functional.hpp>

namespace sycl::detail {

template <typename T, typename Op>
struct FoldWithIdentity {
  using Value = T;
  using Operator = Op;
  using Partial = T;
  static constexpr bool has_identity = true;

  Op op;
  T identity;

  Partial start() const { return identity; }
  static Partial from_value(const T& value) { return value; }
  static T value_of(const Partial& partial) { return partial; }
  Partial operator()(const Partial& a, const Partial& b) const { return static_cast<T>(op(a, b)); }
};

template <typename T, typename Op>
struct FoldWithoutIdentity {
  using Value = T;
  using Operator = Op;
  struct Partial {
    T value;
    bool is_empty;
  };
  static constexpr bool has_identity = false;

  Op op;

  Partial start() const { return {T(), true}; }
  static Partial from_value(const T& value) { return {value, false}; }
  static T value_of(const Partial& partial) { return partial.value; }
  Partial operator()(const Partial& a, const Partial& b) const {
    if (a.is_empty) return b;
    if (b.is_empty) return a;
    return from_value(static_cast<T>(op(a.value, b.value)));
  }
};

template <typename T, typename Op>
auto fold_of(Op op) {
  if constexpr (has_known_identity_v<Op, T>)
    return FoldWithIdentity<T, Op>{op, known_identity<Op, T>::value};
  else
    return FoldWithoutIdentity<T, Op>{op};
}

template <typename T, typename Op>
auto fold_of(Op op, const T& identity) {
  return FoldWithIdentity<T, Op>{op, identity};
}

}  // namespace sycl::detail
