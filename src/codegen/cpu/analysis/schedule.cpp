#include "codegen/cpu/analysis/schedule.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace falx::cpu {
using namespace llvm;

Schedule::Schedule(Function& function) : dominators_{function}, loops_{dominators_} {
  order_blocks(function);
  for (unsigned block = 1; block < rows_.size(); ++block)
    rows_[block].follows_parent = follows_parent(block);
}

void Schedule::order_blocks(Function& function) {
  DenseMap<BasicBlock*, SmallVector<BasicBlock*>> children;
  const ReversePostOrderTraversal<Function*> forwards{&function};
  for (BasicBlock* block : drop_begin(forwards)) {
    BasicBlock* parent = dominators_[block]->getIDom()->getBlock();
    while (loops_[parent] && !loops_[parent]->contains(block))
      parent = loops_[parent]->getLoopPreheader();
    children[parent].push_back(block);
  }
  SmallVector<std::pair<BasicBlock*, unsigned>> stack{{&function.getEntryBlock(), 0}};
  while (!stack.empty()) {
    const auto [block, parent] = stack.pop_back_val();
    const unsigned own = blocks_.size();
    numbers_[block] = own;
    blocks_.push_back(block);
    rows_.emplace_back().parent = parent;
    for (BasicBlock* child : reverse(children[block])) stack.push_back({child, own});
  }
}

bool Schedule::follows_parent(unsigned block) const {
  for (unsigned between = block; between-- > rows_[block].parent;) {
    if (succ_empty(blocks_[between])) return false;
    for (Block successor : successors(blocks_[between]))
      if (number(successor) > block) return false;
  }
  return true;
}

void Schedule::update(const SmallPtrSetImpl<Block>& divergent) {
  for (auto [block, own] : zip(blocks_, rows_)) {
    own.divergent = divergent.contains(block);
    own.waiting = BitVector(blocks_.size());
  }
  while (propagate_waiting()) {
  }
  for (auto [index, block] : enumerate(blocks_)) {
    rows_[index].merges =
        any_of(predecessors(block), [&](Block from) { return may_wait(from, blocks_[index]); });
    rows_[index].mask_owner = find_mask_owner(index);
  }
}

/// One sweep over the blocks. True if a back edge brought its loop something new.
bool Schedule::propagate_waiting() {
  bool again = false;
  for (auto [index, block] : enumerate(blocks_)) {
    const auto move_on = [&](ArrayRef<Block> targets) {
      BitVector waiting = rows_[index].waiting;
      for (Block target : targets) waiting.set(number(target));
      const int next = waiting.find_first();
      if (next < 0) return;
      waiting.reset(next);
      again |= static_cast<unsigned>(next) <= index && waiting.test(rows_[next].waiting);
      rows_[next].waiting |= waiting;
    };
    const SmallVector<Block, 2> targets{successors(block)};
    if (rows_[index].divergent) {
      move_on(targets);
    } else {
      for (Block target : targets) move_on(target);
    }
    if (targets.empty() || may_be_empty(block)) move_on({});
  }
  return again;
}

bool Schedule::may_be_empty(Block block) const {
  const Row& own = row(block);
  if (own.follows_parent || own.waiting.none() || loops_.isLoopHeader(block)) return false;
  return any_of(predecessors(block), [&](Block from) {
    return is_divergent(from) || next_after(from, block) != block || may_wait(from, block);
  });
}

Schedule::Block Schedule::next_after(Block block, ArrayRef<Block> targets) const {
  auto next = static_cast<unsigned>(row(block).waiting.find_first());
  for (Block target : targets) next = std::min(next, number(target));
  return next < blocks_.size() ? blocks_[next] : nullptr;
}

unsigned Schedule::find_mask_owner(unsigned block) const {
  const Row& own = rows_[block];
  const Row& parent = rows_[own.parent];
  if (own.waiting.none()) return 0;
  if (loops_.isLoopHeader(blocks_[block])) {
    // Work-items that have left the loop wait at an exit, which an outer loop may share.
    SmallVector<BasicBlock*> exits;
    loops_[blocks_[block]]->getExitBlocks(exits);
    const bool thins_out =
        any_of(exits, [&](Block exit) { return may_wait(blocks_[block], exit); });
    return thins_out ? block : parent.mask_owner;
  }
  if (own.follows_parent) return parent.mask_owner;
  const bool nobody_left = all_of(predecessors(blocks_[block]), [&](Block from) {
    return !is_divergent(from) && row(from).mask_owner == parent.mask_owner;
  });
  return nobody_left && !own.merges ? parent.mask_owner : block;
}

void make_schedulable(Function& function) {
  removeUnreachableBlocks(function);
  auto* exit = BasicBlock::Create(function.getContext(), "exit");
  for (BasicBlock& block : function)
    if (succ_empty(&block)) ReplaceInstWithInst(block.getTerminator(), BranchInst::Create(exit));
  exit->insertInto(&function);
  ReturnInst::Create(function.getContext(), exit);
  if (pred_empty(exit)) exit->eraseFromParent();

  DominatorTree dominators{function};
  LoopInfo loops{dominators};
  for (Loop* loop : loops.getTopLevelLoopsVector())
    simplifyLoop(loop, &dominators, &loops, nullptr, nullptr, nullptr, false);
  for (Loop* loop : loops.getLoopsInPreorder())
    if (!loop->getLoopLatch()->getSingleSuccessor())
      SplitEdge(loop->getLoopLatch(), loop->getHeader(), &dominators, &loops);
  for (Loop* loop : loops) formLCSSARecursively(*loop, dominators, &loops, nullptr);
}

}  // namespace falx::cpu
