#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Wraps the kernel in the loop over tiles.
///
/// Needs:  split-at-barriers.
/// Leaves: no built-in, and one return.
void add_tile_loop(codegen::Kernel& kernel, const Job& job);

}  // namespace falx::cpu
