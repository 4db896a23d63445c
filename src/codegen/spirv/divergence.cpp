#include "codegen/spirv/divergence.hpp"

#include "codegen/builtins.hpp"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;
using falx::codegen::Builtin;

namespace falx::spirv {
namespace {

bool varies_by_itself(const Instruction& instruction) {
  if (isa<AllocaInst>(instruction) || instruction.isAtomic() || instruction.isVolatile())
    return true;
  const auto builtin = codegen::called_builtin(instruction);
  return builtin && is_contained({Builtin::global_id, Builtin::local_id, Builtin::sub_group_id,
                                  Builtin::sub_group_local_id, Builtin::sub_group_size,
                                  Builtin::shuffle_32, Builtin::shuffle_64},
                                 *builtin);
}

class Analysis {
public:
  explicit Analysis(Function& entry) : post_dominators_{entry} {
    for (const Instruction& instruction : instructions(entry))
      if (varies_by_itself(instruction)) mark(instruction);
    while (!pending_.empty()) {
      const Instruction* varying = pending_.pop_back_val();
      for (const User* user : varying->users()) mark(*cast<Instruction>(user));
      if (varying->isTerminator() && varying->getNumSuccessors() > 1)
        mark_until_join(*varying->getParent());
    }
  }

  const BlockSet& blocks() const { return blocks_; }

private:
  void mark(const Instruction& instruction) {
    if (varying_.insert(&instruction).second) pending_.push_back(&instruction);
  }

  /// Whatever the region computes may vary: work-items can leave a loop in different rounds.
  void mark_until_join(const BasicBlock& fork) {
    const BasicBlock* join = post_dominators_.getNode(&fork)->getIDom()->getBlock();
    if (join)
      for (const PHINode& phi : join->phis()) mark(phi);
    BlockSet seen;
    SmallVector<const BasicBlock*> next{successors(&fork)};
    while (!next.empty()) {
      const BasicBlock* block = next.pop_back_val();
      if (block == join || !seen.insert(block).second) continue;
      append_range(next, successors(block));
      if (!blocks_.insert(block).second) continue;
      for (const Instruction& instruction : *block)
        if (!instruction.isTerminator()) mark(instruction);
    }
  }

  PostDominatorTree post_dominators_;
  SmallPtrSet<const Instruction*, 32> varying_;
  SmallVector<const Instruction*> pending_;
  BlockSet blocks_;
};

}  // namespace

BlockSet divergent_blocks(Function& entry) { return Analysis{entry}.blocks(); }

}  // namespace falx::spirv
