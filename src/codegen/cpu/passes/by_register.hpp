#pragma once

#include "codegen/cpu/target.hpp"

#include <llvm/IR/IRBuilder.h>

namespace falx::cpu {

using RegisterEmitter =
    llvm::function_ref<llvm::Value*(llvm::CallInst& original, llvm::IRBuilderBase& builder,
                                    llvm::ArrayRef<llvm::Value*> arguments)>;

/// Replaces each call of a math function, scalar or of any width, by what `emit` makes of its
/// arguments one full register at a time. Then erases the function.
void replace_by_register(llvm::Function& declaration, const Target& target, RegisterEmitter emit);

}  // namespace falx::cpu
