#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Decides whether the kernel runs by group, and writes the built-ins in terms of the fewest.
///
/// Needs:  a prepared kernel.
/// Leaves: the parameters of markers.hpp; sizes as constants or loads from the launch. By group,
///         the only ids are local_id, group_id and sub_group_id; otherwise the only one is
///         global_id, less the offset.
void bind_launch(codegen::Kernel& kernel, Job& job);

}  // namespace falx::cpu
