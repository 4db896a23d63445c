#pragma once

#include <sycl/range.hpp>

namespace sycl {

template <int Dimensions, bool WithOffset>
class item;

template <int Dimensions = 1>
class id : public detail::IndexArray<id<Dimensions>, Dimensions> {
  using Base = detail::IndexArray<id, Dimensions>;
  template <typename T>
  using WhenComparable = detail::When<Dimensions == 1 && std::is_integral_v<T>>;

public:
  constexpr id() noexcept = default;
  template <int D = Dimensions, detail::When<D == 1> = 0>
  constexpr id(std::size_t dim0) noexcept : Base(dim0) {}
  template <int D = Dimensions, detail::When<D == 2> = 0>
  constexpr id(std::size_t dim0, std::size_t dim1) noexcept : Base(dim0, dim1) {}
  template <int D = Dimensions, detail::When<D == 3> = 0>
  constexpr id(std::size_t dim0, std::size_t dim1, std::size_t dim2) noexcept
      : Base(dim0, dim1, dim2) {}
  constexpr id(const range<Dimensions>& extent) noexcept
      : id(Base::from([&](int d) { return extent[d]; })) {}
  template <bool WithOffset>
  constexpr id(const item<Dimensions, WithOffset>& work_item) noexcept : id(work_item.get_id()) {}

  constexpr operator detail::ConversionIf<Dimensions == 1, std::size_t>() const noexcept {
    return (*this)[0];
  }

  // Without these, `i == 0` could convert either side.
  template <typename T, WhenComparable<T> = 0>
  friend constexpr bool operator==(const id& a, const T& b) noexcept {
    return a[0] == static_cast<std::size_t>(b);
  }
  template <typename T, WhenComparable<T> = 0>
  friend constexpr bool operator==(const T& a, const id& b) noexcept {
    return b == a;
  }
  template <typename T, WhenComparable<T> = 0>
  friend constexpr bool operator!=(const id& a, const T& b) noexcept {
    return !(a == b);
  }
  template <typename T, WhenComparable<T> = 0>
  friend constexpr bool operator!=(const T& a, const id& b) noexcept {
    return !(b == a);
  }
};

id(std::size_t) -> id<1>;
id(std::size_t, std::size_t) -> id<2>;
id(std::size_t, std::size_t, std::size_t) -> id<3>;

namespace detail {

/// The position of `index` in row-major order.
template <int Dimensions>
constexpr std::size_t linearize(const id<Dimensions>& index,
                                const range<Dimensions>& extent) noexcept {
  std::size_t position = index[0];
  if constexpr (Dimensions > 1) position = position * extent[1] + index[1];
  if constexpr (Dimensions > 2) position = position * extent[2] + index[2];
  return position;
}

template <int Dimensions>
constexpr id<Dimensions> delinearize(std::size_t position,
                                     const range<Dimensions>& extent) noexcept {
  id<Dimensions> index;
  for (int d = Dimensions - 1; d > 0; --d) {
    index[d] = position % extent[d];
    position /= extent[d];
  }
  index[0] = position;
  return index;
}

}  // namespace detail
}  // namespace sycl
