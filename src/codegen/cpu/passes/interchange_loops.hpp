#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// In a grid-stride loop, one chunk would hop through all of memory before the next one started.
/// This makes the chunks of a tile take each round of the loop together, so that they walk memory
/// in order. It only has to mark the spot: split-at-barriers does the rest.
///
/// Needs:  choose-layout.
/// Leaves: a barrier with `yield_scope` on the back edge of each such loop.
///
///   before                              after
///   for (i = id; i < n; i += stride)    for (i = id; i < n; i += stride, yield())
///     sum += x[i]                         sum += x[i]
void interchange_loops(codegen::Kernel& kernel, Job& job);

}  // namespace falx::cpu
