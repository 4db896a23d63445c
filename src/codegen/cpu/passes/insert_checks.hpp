#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Makes the checked form of check_abi.hpp.
///
/// Needs:  the preparation pipeline, with its lines.
/// Leaves: no debug information; the places in `job.explanation`.
///
///   before             after
///   p[i] = x           check_access(p, &p[i], 4, write, 0); p[i] = x
///   group_barrier()    check_event(group_barrier, 1); group_barrier()
void insert_checks(codegen::Kernel& kernel, Job& job);

}  // namespace falx::cpu
