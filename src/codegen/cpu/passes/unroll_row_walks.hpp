#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Where each work-item reads along a row of its own, every round of the loop is a gather.
/// Unrolled, a few rounds' loads are neighbours, and become one load for each lane and a
/// transposition.
///
/// Needs:  normalize.
/// Leaves: the same form.
///
///   before                         after
///   for (j = 0; j < n; ++j)        for (j = 0; j + 8 <= n; j += 8)
///     sum += a[id * n + j]           sum += a[id * n + j]; ...; sum += a[id * n + j + 7]
///                                  for (; j < n; ++j) ...
llvm::Error unroll_row_walks(codegen::Kernel& kernel, const Job& job);

}  // namespace falx::cpu
