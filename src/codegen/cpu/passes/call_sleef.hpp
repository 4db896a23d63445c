#pragma once

#include "codegen/cpu/target.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Turns each math call into calls to SLEEF, one for each register. A scalar takes the vector
/// function too, so that a result does not depend on how its kernel was vectorized.
///
/// Needs:  vectorize.
/// Leaves: no `falx.math.` function.
void call_sleef(codegen::Kernel& kernel, const Target& target);

}  // namespace falx::cpu
