#pragma once

#include <sycl/detail/fold.hpp>

namespace sycl {

/// A view of a work-item's private partial results.
template <typename T, typename BinaryOperation, int Dimensions, typename Fold>
class reducer {
  using Operation = detail::Operation;
  template <Operation Wanted>
  using WhenItIs =
      detail::When<Dimensions == 0 && detail::operation_of<BinaryOperation, T>() == Wanted>;

public:
  using value_type = T;
  using binary_operation = BinaryOperation;
  static constexpr int dimensions = Dimensions;

  reducer(detail::Internal, const Fold& fold, typename Fold::Partial* partials)
      : fold_(fold), partials_(partials) {}
  reducer(const reducer&) = delete;
  reducer& operator=(const reducer&) = delete;

  template <int D = Dimensions, detail::When<D == 0> = 0>
  reducer& combine(const T& partial) {
    *partials_ = fold_(*partials_, Fold::from_value(partial));
    return *this;
  }

  template <int D = Dimensions, detail::When<D == 1> = 0>
  reducer<T, BinaryOperation, 0, Fold> operator[](std::size_t index) {
    return {detail::Internal{}, fold_, partials_ + index};
  }

  template <typename F = Fold, detail::When<F::has_identity> = 0>
  T identity() const {
    return fold_.identity;
  }

  template <Operation O = Operation::plus, WhenItIs<O> = 0>
  reducer& operator+=(const T& partial) {
    return combine(partial);
  }
  template <Operation O = Operation::multiplies, WhenItIs<O> = 0>
  reducer& operator*=(const T& partial) {
    return combine(partial);
  }
  template <Operation O = Operation::bit_and, WhenItIs<O> = 0>
  reducer& operator&=(const T& partial) {
    return combine(partial);
  }
  template <Operation O = Operation::bit_or, WhenItIs<O> = 0>
  reducer& operator|=(const T& partial) {
    return combine(partial);
  }
  template <Operation O = Operation::bit_xor, WhenItIs<O> = 0>
  reducer& operator^=(const T& partial) {
    return combine(partial);
  }
  template <Operation O = Operation::plus, WhenItIs<O> = 0>
  reducer& operator++() {
    return combine(T(1));
  }
  template <Operation O = Operation::plus, WhenItIs<O> = 0>
  void operator++(int) {
    combine(T(1));
  }

private:
  const Fold& fold_;
  typename Fold::Partial* partials_;
};

}  // namespace sycl
