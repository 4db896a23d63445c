#pragma once

#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Takes out of an optimized kernel what the vectorizer would only trip over.
///
/// Needs:  bind-launch.
/// Leaves: no vector types, no hints to the optimizer, and reducible control flow. Atomics and
///         fences that only the group's own thread can observe are marked `singlethread`.
llvm::Error normalize(codegen::Kernel& kernel);

/// Makes plain operations of the `singlethread` atomics, and drops sub-group barriers.
///
/// Needs:  split-at-barriers, which would take a plain load to give all chunks the same value.
void lower_owned_atomics(codegen::Kernel& kernel);

}  // namespace falx::cpu
