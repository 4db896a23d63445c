#pragma once

#include <sycl/detail/index_array.hpp>

namespace sycl {

template <int Dimensions = 1>
class range : public detail::IndexArray<range<Dimensions>, Dimensions> {
  using Base = detail::IndexArray<range, Dimensions>;

public:
  constexpr range() noexcept = default;
  template <int D = Dimensions, detail::When<D == 1> = 0>
  constexpr range(std::size_t dim0) noexcept : Base(dim0) {}
  template <int D = Dimensions, detail::When<D == 2> = 0>
  constexpr range(std::size_t dim0, std::size_t dim1) noexcept : Base(dim0, dim1) {}
  template <int D = Dimensions, detail::When<D == 3> = 0>
  constexpr range(std::size_t dim0, std::size_t dim1, std::size_t dim2) noexcept
      : Base(dim0, dim1, dim2) {}

  constexpr std::size_t size() const noexcept {
    std::size_t product = (*this)[0];
    if constexpr (Dimensions > 1) product *= (*this)[1];
    if constexpr (Dimensions > 2) product *= (*this)[2];
    return product;
  }
};

range(std::size_t) -> range<1>;
range(std::size_t, std::size_t) -> range<2>;
range(std::size_t, std::size_t, std::size_t) -> range<3>;

}  // namespace sycl
