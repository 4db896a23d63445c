// Moving a computation to the start of a kernel, or of a part of it.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace falx::cpu {

/// Whether the value follows from ids, captures and the launch alone, in at most `limit`
/// instructions that are safe to run anywhere.
bool can_recompute(const llvm::Instruction& value, unsigned limit);

/// Copies that computation to the builder. `known` holds what has been copied there before.
llvm::Value* recompute(llvm::IRBuilderBase& builder, llvm::Value* value,
                       llvm::DenseMap<llvm::Value*, llvm::Value*>& known);

/// Puts an unfinished block before all others, and moves the static allocas there.
llvm::BasicBlock& new_entry_block(llvm::Function& function);

}  // namespace falx::cpu
