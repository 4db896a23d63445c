// Small tools for the passes of any target.
#pragma once

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace falx::codegen {

/// The instructions of one class, in a list that stays as it is while they are rewritten.
template <typename T = llvm::Instruction>
llvm::SmallVector<T*> all_of_class(llvm::Function& function) {
  llvm::SmallVector<T*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* match = llvm::dyn_cast<T>(&instruction)) found.push_back(match);
  return found;
}

template <typename T = llvm::Instruction>
llvm::SmallVector<T*> all_of_class(llvm::Module& module) {
  llvm::SmallVector<T*> found;
  for (llvm::Function& function : module) found.append(all_of_class<T>(function));
  return found;
}

/// Erases `old`; its users, if it has any, get `replacement`.
void replace(llvm::Instruction& old, llvm::Value* replacement);

/// Moves the body and the name of `old` to a function with other parameters. The caller rewires
/// the old arguments and erases `old`.
llvm::Function& move_body(llvm::Function& old, llvm::ArrayRef<llvm::Type*> parameters);

}  // namespace falx::codegen
