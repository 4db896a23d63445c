#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Writes `job.explanation`: the layout, and each source line that works one lane at a time.
///
/// Needs:  choose-layout.
/// Leaves: no debug information.
void explain(codegen::Kernel& kernel, Job& job);

}  // namespace falx::cpu
