#include "codegen/spirv/divergence.hpp"

#include "codegen/builtins.hpp"

#include <llvm/Analysis/LoopInfo.h>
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

using BlockSet = SmallPtrSet<const BasicBlock*, 16>;

class Divergence {
public:
  Divergence(Function& entry, const PostDominatorTree& post_dominators)
      : post_dominators_{post_dominators} {
    for (const Instruction& instruction : instructions(entry))
      if (varies_by_itself(instruction)) mark(instruction);
    while (!pending_.empty()) {
      const Instruction* varying = pending_.pop_back_val();
      for (const User* user : varying->users()) mark(*cast<Instruction>(user));
      if (varying->isTerminator() && varying->getNumSuccessors() > 1)
        mark_until_join(*varying->getParent());
    }
  }

  /// Whether only some work-items of a group might run the block at one time.
  bool splits(const BasicBlock* block) const { return blocks_.contains(block); }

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

  const PostDominatorTree& post_dominators_;
  SmallPtrSet<const Instruction*, 32> varying_;
  SmallVector<const Instruction*> pending_;
  BlockSet blocks_;
};

}  // namespace

bool any_is_conditional(Function& entry, ArrayRef<CallInst*> collectives) {
  const PostDominatorTree post_dominators{entry};
  const Divergence divergence{entry, post_dominators};
  const DominatorTree dominators{entry};
  const LoopInfo loops{dominators};
  const auto runs_every_round = [&](const BasicBlock* block) {
    SmallVector<BasicBlock*> latches;
    loops.getLoopFor(block)->getOutermostLoop()->getLoopLatches(latches);
    return all_of(latches, [&](BasicBlock* latch) { return dominators.dominates(block, latch); });
  };

  for (const CallInst* collective : collectives) {
    const BasicBlock* block = collective->getParent();
    const bool always = loops.getLoopFor(block)
                            ? runs_every_round(block)
                            : post_dominators.dominates(block, &entry.getEntryBlock());
    if (!always || divergence.splits(block)) return true;
  }
  return any_of(loops.getLoopsInPreorder(), [&](const Loop* loop) {
    const BasicBlock* header = loop->getHeader();
    return loop->isInnermost() && !divergence.splits(header) && !runs_every_round(header);
  });
}

}  // namespace falx::spirv
