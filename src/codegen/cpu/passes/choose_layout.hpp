#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Picks the axis, the width and the rows of a chunk by estimated cost. One work-item at a time is
/// among the candidates.
///
/// Needs:  place-private-memory.
/// Leaves: `job.layout` set.
llvm::Error choose_layout(codegen::Kernel& kernel, Job& job);

/// Reads `LANESxROWS` or `LANESxROWS@AXIS`, where the axis is that of the lanes.
llvm::Expected<Layout> parse_layout(llvm::StringRef words);

}  // namespace falx::cpu
