// Writing math functions into a kernel, for the targets where no driver supplies them.
#pragma once

#include "codegen/kernel.hpp"

#include <llvm/IR/Intrinsics.h>

namespace falx::codegen {

/// Ends the name of a math call whose argument the fast form cannot serve.
inline constexpr llvm::StringLiteral rare_suffix = ".rare";

/// The forms that serve only calls under the user's fast math.
inline constexpr llvm::StringLiteral approximate_kind = "approximate";

/// Multiplies out small constant powers, and returns the number of math calls that are left.
///
/// Needs:  a prepared kernel that is not yet specialized, since the last bits change.
unsigned multiply_out_powers(Kernel& kernel);

/// Replaces math calls, and the intrinsics that are `missing`, with code of src/devicelib/forms.
/// The `kinds` of form are tried in order, and each may leave calls for the later ones.
///
/// Needs:  nothing. Calls are best hoisted and merged before, while each is one instruction.
/// Leaves: calls for rare arguments, which are `cold`, and those that no form serves.
llvm::Error inline_math(Kernel& kernel, llvm::ArrayRef<llvm::StringRef> kinds,
                        llvm::ArrayRef<llvm::Intrinsic::ID> missing);

}  // namespace falx::codegen
