#include "host_copy.hpp"

#include "runtime/kernels/sizes.hpp"

namespace falx::host {

Position position_of(std::size_t linear, std::span<const std::size_t, 3> size) {
  return {linear % size[0], linear / size[0] % size[1], linear / size[0] / size[1]};
}

Position groups_in(const LaunchShape& shape) {
  const auto groups = [&](int axis) { return shape.global[axis] / shape.local[axis]; };
  return {groups(0), groups(1), groups(2)};
}

std::uint64_t HostCopy::tiles() const { return product(groups_in(shape)); }

}  // namespace falx::host
