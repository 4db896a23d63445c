// The simple executor: it runs the host's own copy of a kernel, one work-item at a time.
#pragma once

#include "host_copy.hpp"
#include "workspace.hpp"

namespace falx::host {

/// Runs the tiles from `first` up to `last`. False if a work-item trapped or threw; the others
/// still run.
bool run_host_copy(const HostCopy& kernel, const void* closure, Workspace& workspace,
                   std::uint64_t first, std::uint64_t last);

}  // namespace falx::host
