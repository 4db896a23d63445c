#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Wraps the kernel in the loop over tiles, and exports it as a CompiledKernel.
///
/// Needs:  split-at-barriers.
/// Leaves: no built-in, and in place of the entry function one named after the kernel.
void add_tile_loop(codegen::Kernel& kernel, const Job& job);

}  // namespace falx::cpu
