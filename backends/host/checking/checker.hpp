// The checking executor of FALX_DEBUG: the fiber executor, on the checked form of a kernel.
#pragma once

#include "../fiber_executor.hpp"
#include "runtime/backend.hpp"

namespace falx::host {

struct CheckedKernel {
  HostCopy launch;  ///< Its entry is not used.
  const KernelImage* image;
  const cpu::CompiledKernel* code;
  std::vector<backend::View> views;
};

/// Lets checked forms find their functions in this library and in libfalx.
void export_checks();

/// Runs the whole launch on this thread, and ends the program at the first mistake. False if a
/// work-item trapped.
bool run_checked(const CheckedKernel& kernel, const void* closure, Workspace& workspace);

}  // namespace falx::host
