#pragma once

#include <falx/kernel_image.hpp>

#include <cstddef>

namespace falx {

/// The index space of a launch, by axis: axis 0 varies fastest.
struct LaunchShape {
  KernelKind kind = KernelKind::single_task;
  int dimensions = 1;
  std::size_t global[3] = {1, 1, 1};
  std::size_t local[3] = {1, 1, 1};  ///< Only an nd_range has one.
  std::size_t offset[3] = {0, 0, 0};
};

}  // namespace falx
