#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Turns a hierarchical kernel into an ordinary one over an nd_range. All work-items follow the
/// control flow of the group's scope and compute its values, but only the leader has its effects.
///
/// Needs:  inline-all and read-closure-slots.
/// Leaves: none of the marks of a hierarchical kernel; `group_variable_bytes` filled in.
///
///   before                        after
///   int sum = 0                   if (leader) local.sum = 0
///   work-items { add(sum, x) }    barrier; add(local.sum, x)
///   out[group] = sum              barrier; s = local.sum
///                                 barrier; if (leader) out[group] = s
llvm::Error lower_hierarchy(Kernel& kernel);

}  // namespace falx::codegen
