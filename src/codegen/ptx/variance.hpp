// What differs between the work-items that one thread would run.
#pragma once

#include "codegen/kernel.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

namespace falx::ptx {

/// Leaves one return, each conditional branch alone in its block, and every value that outlives its
/// block in a variable. The function must have no other variables.
llvm::Error move_values_to_variables(codegen::Kernel& kernel);

/// A branch at which the work-items may part ways.
struct Fork {
  /// What can run before they meet again, starting with the branch's block.
  llvm::SetVector<llvm::BasicBlock*> blocks;
  llvm::BasicBlock* join = nullptr;  ///< Null if they may never meet.
  /// The condition comes from ids and sizes alone, as a bounds check does, so they mostly agree.
  bool mostly_agree = false;

  bool has_loop() const;
};

/// Of a function that move_values_to_variables has rewritten.
class Variance {
public:
  /// The work-items differ in their local id on `axis`.
  Variance(llvm::Function& function, unsigned axis);

  bool is_source(const llvm::Instruction& instruction) const;
  /// For a variable, whether its contents do.
  bool varies(const llvm::Value* value) const { return varying_.contains(value); }
  /// Null if all work-items leave the block the same way.
  const Fork* fork_at(const llvm::BasicBlock* block) const;
  /// The blocks that the work-items can run together, the entry first.
  const llvm::SetVector<llvm::BasicBlock*>& joint_blocks() const { return joint_; }

private:
  void find_joint_blocks(llvm::Function& function);

  unsigned axis_;
  llvm::DenseSet<const llvm::Value*> varying_;
  llvm::MapVector<const llvm::BasicBlock*, Fork> forks_;
  llvm::SetVector<llvm::BasicBlock*> joint_;
};

/// The variable that a load or a store names; null for any other instruction or address.
const llvm::AllocaInst* variable_of(const llvm::Instruction& access);

/// Whether it reads memory other than variables and the kernel's parameter.
bool reads_data(const llvm::Instruction& instruction);

}  // namespace falx::ptx
