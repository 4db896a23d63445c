#pragma once

#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Says where each work-item of a chunk keeps the private variables that are not in registers.
/// An array whose address stays in sight is interleaved, so that `a[k]` of all lanes is one vector;
/// any other variable's copies follow one another.
///
/// Needs:  normalize.
/// Leaves: no memset, memcpy or memmove. An alloca stands for the copies of a whole chunk, so no
///         LLVM pass may run until vectorize has made it that large.
///
///   before        after
///   a[k] = x      a[k * lane_count + lane] = x
void place_private_memory(codegen::Kernel& kernel);

}  // namespace falx::cpu
