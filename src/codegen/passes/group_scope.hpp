// What the two passes for hierarchical kernels share.
#pragma once

#include "codegen/kernel.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Instructions.h>

namespace falx::codegen {

/// Tells the code of a parallel_for_work_group from that of its parallel_for_work_items.
class GroupScope {
public:
  explicit GroupScope(const llvm::Function& entry);

  /// False for the marks around a parallel_for_work_item too. True for newer instructions.
  bool contains(const llvm::Instruction& instruction) const {
    return !of_work_items_.contains(&instruction);
  }

private:
  llvm::DenseSet<const llvm::Instruction*> of_work_items_;
};

/// Places variables at the start of local memory, and moves the local accessors behind them.
class GroupMemory {
public:
  explicit GroupMemory(Kernel& kernel);

  llvm::Value* allocate(std::uint64_t bytes, llvm::Align alignment);
  /// Replaces a variable.
  void adopt(llvm::AllocaInst& variable);
  /// Fills in `group_variable_bytes`.
  llvm::Error finish();

private:
  Kernel& kernel_;
  llvm::CallInst* base_;
  std::uint64_t size_ = 0;
  llvm::Align alignment_;
};

}  // namespace falx::codegen
