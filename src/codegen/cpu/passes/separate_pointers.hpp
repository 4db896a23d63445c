// Specializing a kernel on which of its captured pointers overlap.
#pragma once

#include "codegen/cpu/host_abi.hpp"
#include "codegen/kernel.hpp"

#include <vector>

namespace falx::cpu {

/// Gives plain loads and stores an alias scope for each allocation that the variant knows of, and
/// one for local memory. Atomics and barriers get none, so they go on ordering everything.
///
/// Needs:  bind-launch.
///
///   before                              after optimize-scalar
///   for (k...) out[i] += in[k]          sum = out[i]; for (k...) sum += in[k]; out[i] = sum
void separate_pointers(codegen::Kernel& kernel, const Variant& variant);

/// The captured pointers that the kernel loads and stores through, if a store through one makes it
/// repeat an access through another, or itself. Otherwise none.
///
/// Needs:  optimize-scalar.
std::vector<Capture> find_pointers(const codegen::Kernel& kernel);

}  // namespace falx::cpu
