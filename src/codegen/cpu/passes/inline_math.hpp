#pragma once

#include "codegen/cpu/target.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Makes the choices that change a math function's last bits: it multiplies out small constant
/// powers, and denies the fast forms to a kernel that they would swell.
///
/// Needs:  a prepared kernel that is not yet specialized, so that its variants all choose alike.
void plan_math(codegen::Kernel& kernel);

/// Replaces math calls, and intrinsics that the target has no instruction for, with the scalar code
/// of src/devicelib/forms. The vectorizer widens that like any other.
///
/// Needs:  plan-math. Calls are best hoisted and merged before, while each is one instruction.
/// Leaves: only math calls that SLEEF gets right. Those for rare arguments are `cold`.
llvm::Error inline_math(codegen::Kernel& kernel, const Target& target);

}  // namespace falx::cpu
