// The simple executor: it runs the host's own copy of a kernel, one work-item at a time.
#pragma once

#include "runtime/work_item.hpp"
#include "workspace.hpp"

#include <falx/launch_shape.hpp>

namespace falx::host {

using Position = std::array<std::size_t, 3>;

/// Axis 0 varies fastest.
Position position_of(std::size_t linear, const std::size_t (&size)[3]);
Position position_of_group(std::size_t linear, const LaunchShape& shape);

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
};

/// Runs the tiles from `first` up to `last`. False if a work-item trapped or threw; the others
/// still run.
bool run_host_copy(const HostCopy& kernel, const void* closure, Workspace& workspace,
                   std::uint64_t first, std::uint64_t last);

}  // namespace falx::host
