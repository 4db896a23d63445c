#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Turns a kernel for one chunk into one for a work-group. It is cut into regions at its barriers,
/// and all chunks go through a region before any starts the next.
///
/// A value that crosses a cut is recomputed if that is cheap, kept once if all chunks agree on it,
/// and otherwise saved for each chunk. Where it cannot be shown that all chunks reach the same
/// barrier, as after an early return, each also keeps the number of its next region.
///
/// Needs:  vectorize.
/// Leaves: no barrier, local_id or sub_group_id; large private variables in private memory.
///
///   before              after
///   x = in[i]           for each chunk:  x = in[i]; tile[i] = x; saved[chunk] = x
///   tile[i] = x         for each chunk:  out[i] = saved[chunk] + tile[0]
///   barrier()
///   out[i] = x + tile[0]
void split_at_barriers(codegen::Kernel& kernel, Job& job);

}  // namespace falx::cpu
