// Specializing a kernel on which of its captured pointers overlap.
#pragma once

#include "codegen/passes/captures.hpp"

#include <vector>

namespace falx::codegen {

/// Gives plain loads and stores an alias scope for each allocation that is known, and
/// one for local memory. Atomics and barriers get none, so they go on ordering everything.
///
/// Needs:  the closure as the first parameter.
///
///   before                              after optimize-scalar
///   for (k...) out[i] += in[k]          sum = out[i]; for (k...) sum += in[k]; out[i] = sum
void separate_pointers(Kernel& kernel, const KnownCaptures& captures,
                       const llvm::Value* local_memory);

/// The captured pointers that the kernel loads and stores through. They are needed if a store
/// through one makes it repeat an access through another, or itself.
///
/// Needs:  optimize-scalar.
std::vector<Capture> find_pointers(const Kernel& kernel, Keenness keenness,
                                   const llvm::Value* local_memory);

}  // namespace falx::codegen
