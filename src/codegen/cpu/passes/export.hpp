#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Describes the finished kernel in a CompiledKernel, the module's one export.
///
/// Needs:  add-tile-loop, and all private memory reserved.
/// Leaves: in place of the entry function, one named after the kernel.
void export_kernel(codegen::Kernel& kernel, const Job& job);

}  // namespace falx::cpu
