#pragma once

#include <sycl/id.hpp>

#include <cstddef>

namespace falx {

/// A box of elements within a row-major array, with its type erased. The last index varies
/// fastest; an array of fewer than three dimensions lacks the first ones.
struct Region {
  int dimensions = 1;
  std::size_t element_bytes = 1;
  std::size_t array[3] = {1, 1, 1};
  std::size_t extent[3] = {1, 1, 1};
  std::size_t offset[3] = {0, 0, 0};
};

template <int Dimensions>
Region region_of(std::size_t element_bytes, const sycl::range<Dimensions>& array,
                 const sycl::range<Dimensions>& extent, const sycl::id<Dimensions>& offset) {
  Region region{Dimensions, element_bytes};
  for (int d = 0; d < Dimensions; ++d) {
    region.array[3 - Dimensions + d] = array[d];
    region.extent[3 - Dimensions + d] = extent[d];
    region.offset[3 - Dimensions + d] = offset[d];
  }
  return region;
}

template <int Dimensions>
Region region_of(std::size_t element_bytes, const sycl::range<Dimensions>& array) {
  return region_of(element_bytes, array, array, sycl::id<Dimensions>());
}

}  // namespace falx
