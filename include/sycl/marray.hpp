#pragma once

#include <sycl/detail/array_storage.hpp>

namespace sycl {

template <typename DataT, std::size_t NumElements>
class marray : public detail::arrays::Storage<DataT, NumElements, detail::Family::marray> {
  using Base = detail::arrays::Storage<DataT, NumElements, detail::Family::marray>;

public:
  using value_type = DataT;
  using reference = DataT&;
  using const_reference = const DataT&;
  using iterator = DataT*;
  using const_iterator = const DataT*;

  constexpr marray() : Base(detail::Internal{}) {}
  using Base::Base;

  constexpr marray& operator=(const DataT& value) { return *this = marray(value); }

  constexpr operator detail::ConversionIf<NumElements == 1, DataT>() const { return (*this)[0]; }

  static constexpr std::size_t size() noexcept { return NumElements; }

  constexpr reference operator[](std::size_t index) { return this->elements_[index]; }
  constexpr const_reference operator[](std::size_t index) const { return this->elements_[index]; }

  constexpr iterator begin() { return this->elements_; }
  constexpr const_iterator begin() const { return this->elements_; }
  constexpr iterator end() { return begin() + NumElements; }
  constexpr const_iterator end() const { return begin() + NumElements; }
};

template <typename T, typename... U>
marray(T, U...) -> marray<T, sizeof...(U) + 1>;

}  // namespace sycl
