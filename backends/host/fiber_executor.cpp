#include "fiber_executor.hpp"

#include <algorithm>
#include <utility>

namespace falx::host {
namespace {

struct LeaveKernel {
  ~LeaveKernel() { work_item_of_thread() = nullptr; }
};

/// False if a work-item trapped or threw.
bool run_catching_traps(const HostCopy& kernel, WorkItem& item) {
  item.first_frame = __builtin_frame_address(0);
  if (setjmp(item.on_trap) != 0) return false;
  return kernel.run_row(item);
}

bool run_range(const HostCopy& kernel, const RunningKernel& running, std::uint64_t first,
               std::uint64_t last) {
  WorkItem item;
  item.kernel = &running;
  work_item_of_thread() = &item;
  bool clean = true;
  for (std::uint64_t number = first; number < last;
       number += std::to_underlying(item.row.current) + 1) {
    item.local_id = position_of(number, kernel.shape.global);
    item.row = {.length =
                    Row::Step{std::min(last - number, kernel.shape.global[0] - item.local_id[0])}};
    clean &= run_catching_traps(kernel, item);
  }
  return clean;
}

}  // namespace

bool run_host_copy(const HostCopy& kernel, const void* closure, Workspace& workspace,
                   std::uint64_t first, std::uint64_t last) {
  const LeaveKernel on_return;
  const RunningKernel running{
      .shape = kernel.shape,
      .closure = {static_cast<const std::byte*>(closure), kernel.closure_bytes},
      .variables = kernel.variables};
  if (kernel.shape.kind != KernelKind::nd_range) return run_range(kernel, running, first, last);
  return workspace.fibers.run(kernel, running, workspace.local_memory.reserve(kernel.local_bytes),
                              first, last);
}

}  // namespace falx::host
