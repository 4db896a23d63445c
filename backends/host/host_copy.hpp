// A launch of the host's own copy of a kernel.
#pragma once

#include "runtime/work_item.hpp"

namespace falx::host {

using Position = std::array<std::size_t, 3>;

/// Axis 0 varies fastest.
Position position_of(std::size_t linear, std::span<const std::size_t, 3> size);
Position groups_in(const LaunchShape& shape);

/// To the next position, with no division.
inline void step_forward(Position& position, std::span<const std::size_t, 3> size) {
  for (int axis = 0; axis < 3 && ++position[axis] == size[axis]; ++axis) position[axis] = 0;
}

/// A fiber's stack has a mebibyte.
inline constexpr std::size_t most_private_bytes_on_fibers = 768 << 10;

struct HostCopy {
  void (*entry)(const void* closure);
  LaunchShape shape;
  std::uint32_t sub_group_size;
  std::size_t local_bytes;
  std::size_t closure_bytes;
  DeviceVariables* variables;

  /// Its work-groups, or its work-items if it has no groups.
  std::uint64_t tiles() const;

  /// Runs a row from `item` on. False if it threw; a trap jumps to `item.on_trap`.
  bool run_row(WorkItem& item) const try {
    item.state_owner.reset();
    entry(item.kernel->closure.data());
    return true;
  } catch (...) {
    return false;
  }
};

}  // namespace falx::host
