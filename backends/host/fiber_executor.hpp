// The simple executor: it runs the host's own copy of a kernel, one work-item at a time.
#pragma once

#include "runtime/work_item.hpp"
#include "workspace.hpp"

#include <falx/launch_shape.hpp>

namespace falx::host {

struct HostCopy {
  void (*entry)(const void* closure);
  LaunchShape shape;
  std::uint32_t sub_group_size;
  std::size_t local_bytes;
  std::size_t closure_bytes;
  DeviceVariables* variables;
};

/// Runs the work-groups from `first` up to `last`, or those work-items if the kernel has no
/// groups. False if a work-item trapped or threw; the others still run.
bool run_host_copy(const HostCopy& kernel, const void* closure, Workspace& workspace,
                   std::uint64_t first, std::uint64_t last);

}  // namespace falx::host
