#pragma once

#include "kernel_parts.hpp"

#include <array>
#include <vector>

namespace falx::differential {

/// By axis, so the last dimension comes first.
struct Launch {
  using Sizes = std::array<std::size_t, 3>;
  Sizes global;
  Sizes local;
  Sizes offset;

  template <int Dims>
  static sycl::range<Dims> range(const Sizes& sizes) {
    sycl::range<Dims> result;
    for (int axis = 0; axis < Dims; ++axis) result[Dims - 1 - axis] = sizes[axis];
    return result;
  }
  template <int Dims>
  sycl::nd_range<Dims> nd_range() const {
    return {range<Dims>(global), range<Dims>(local), range<Dims>(offset)};
  }
};

using Submit = void (*)(sycl::handler&, const Data&, const Launch&);

/// Requires that the default device and the fiber executor leave the same bits in memory.
void compare_executors(unsigned seed, const std::vector<Launch>& launches, Submit submit);

}  // namespace falx::differential
