#pragma once

#include <falx/reduction_launch.hpp>

namespace sycl {
namespace detail {

template <typename T>
using WhenCombiner = When<!std::is_convertible_v<T, property_list>>;

}  // namespace detail

// An identity converts to the variable's type: std::decay_t keeps it out of the deduction.

template <typename T, typename BinaryOperation>
auto reduction(T* var, BinaryOperation combiner, const property_list& propList = {}) {
  return falx::make_reduction<0, 1>(var, detail::fold_of<T>(combiner), propList);
}

template <typename T, typename BinaryOperation, detail::WhenCombiner<BinaryOperation> = 0>
auto reduction(T* var, const std::decay_t<T>& identity, BinaryOperation combiner,
               const property_list& propList = {}) {
  return falx::make_reduction<0, 1>(var, detail::fold_of(combiner, identity), propList);
}

template <typename T, std::size_t Extent, typename BinaryOperation>
auto reduction(span<T, Extent> vars, BinaryOperation combiner, const property_list& propList = {}) {
  return falx::make_reduction<1, Extent>(vars.data(), detail::fold_of<T>(combiner), propList);
}

template <typename T, std::size_t Extent, typename BinaryOperation,
          detail::WhenCombiner<BinaryOperation> = 0>
auto reduction(span<T, Extent> vars, const std::decay_t<T>& identity, BinaryOperation combiner,
               const property_list& propList = {}) {
  return falx::make_reduction<1, Extent>(vars.data(), detail::fold_of(combiner, identity),
                                         propList);
}

template <typename T, int Dimensions, typename Allocator, typename BinaryOperation>
auto reduction(buffer<T, Dimensions, Allocator> vars, handler& cgh, BinaryOperation combiner,
               const property_list& propList = {}) {
  return falx::make_reduction<0, 1>(falx::reduction_accessor(vars, cgh),
                                    detail::fold_of<T>(combiner), propList);
}

template <typename T, int Dimensions, typename Allocator, typename BinaryOperation,
          detail::WhenCombiner<BinaryOperation> = 0>
auto reduction(buffer<T, Dimensions, Allocator> vars, handler& cgh, const std::decay_t<T>& identity,
               BinaryOperation combiner, const property_list& propList = {}) {
  return falx::make_reduction<0, 1>(falx::reduction_accessor(vars, cgh),
                                    detail::fold_of(combiner, identity), propList);
}

}  // namespace sycl
