// A vec is a plain aligned array: the compiler vectorizes across work-items, not within one.
#pragma once

#include <sycl/detail/array_storage.hpp>
#include <sycl/detail/swizzle.hpp>

namespace sycl {

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3;
  static constexpr int r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6, s7 = 7;
  static constexpr int s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

namespace detail {

template <typename T, int N>
using VecStorage = arrays::Storage<T, N, Family::vec>;

constexpr std::size_t vec_alignment(std::size_t bytes) { return bytes < 64 ? bytes : 64; }

}  // namespace detail

template <typename DataT, int NumElements>
class alignas(detail::vec_alignment(sizeof(detail::VecStorage<DataT, NumElements>))) vec
    : public detail::VecStorage<DataT, NumElements>,
      public detail::arrays::VecInterface<vec<DataT, NumElements>, DataT, NumElements> {
  static_assert((NumElements >= 1 && NumElements <= 4) || NumElements == 8 || NumElements == 16,
                "a vec has 1, 2, 3, 4, 8 or 16 elements");
  using Base = detail::VecStorage<DataT, NumElements>;

public:
  vec() = default;
  using Base::Base;

  template <typename T, detail::When<std::is_convertible_v<const T&, DataT>> = 0>
  constexpr vec& operator=(const T& value) {
    return *this = vec(static_cast<DataT>(value));
  }

  constexpr DataT& operator[](int index) { return this->elements_[index]; }
  constexpr const DataT& operator[](int index) const { return this->elements_[index]; }

  template <int... Indices>
  constexpr auto swizzle() {
    return detail::arrays::Swizzle<DataT, vec::template checked<Indices>()...>(this->elements_);
  }
  template <int... Indices>
  constexpr auto swizzle() const {
    return detail::arrays::Swizzle<const DataT, vec::template checked<Indices>()...>(
        this->elements_);
  }
};

template <typename T, typename... U>
vec(T, U...) -> vec<T, sizeof...(U) + 1>;

}  // namespace sycl
