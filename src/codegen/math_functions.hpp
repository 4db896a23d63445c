// The functions of C's math library that passes know, and what each becomes in a kernel.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Intrinsics.h>

namespace falx::codegen {

enum class MathForm {
  call,       ///< `falx.math.NAME.f32` or `.f64`. Operands and result all have that type.
  intrinsic,  ///< The LLVM intrinsic, whose result is exact.
  expanded,   ///< Written out in terms of the other two forms.
};

struct MathFunction {
  llvm::StringLiteral name;  ///< In C, for double.
  unsigned arity;
  MathForm form;
  llvm::Intrinsic::ID intrinsic = llvm::Intrinsic::not_intrinsic;  ///< LLVM's name for the same.
};

llvm::ArrayRef<MathFunction> math_functions();

const MathFunction* find_math_function(llvm::StringRef name);

/// The row of a `falx.math.` function; null for any other.
const MathFunction* as_math_call(const llvm::Function& function);

/// Declares `falx.math.NAME` for float or double.
llvm::Function* declare_math_call(llvm::Module& module, llvm::StringRef name, llvm::Type* type);

}  // namespace falx::codegen
