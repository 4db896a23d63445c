#pragma once

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <vector>

namespace falx::cpu {

/// The order in which work-items that run in lockstep visit the blocks of a function.
///
/// The blocks are numbered so that every edge but a loop's back edge goes up, and so that each
/// loop, and all that one block dominates, is a run of numbers. The next block to run is always
/// the lowest one that holds a work-item; the others wait. Work-items that part at a branch thus
/// meet again as early as they can, and a branch that they all take alike stays a jump.
///
///        A            A runs; its work-items go to B or to C
///       / \           B runs while C waits; they move on to D
///      B   C          C runs while D waits; they join those at D
///       \ /           D runs, and merges
///        D
///
/// Needs: reducible control flow, and loops with a preheader, dedicated exits, and one latch that
///        does nothing but jump to the header.
class Schedule {
public:
  using Block = const llvm::BasicBlock*;

  explicit Schedule(llvm::Function& function);

  /// Works the schedule out again, for these blocks ending in a divergent branch.
  void update(const llvm::SmallPtrSetImpl<Block>& divergent);

  llvm::ArrayRef<llvm::BasicBlock*> blocks() const { return blocks_; }
  const llvm::LoopInfo& loops() const { return loops_; }

  /// The immediate dominator, where a loop that `block` is not in counts as its preheader.
  Block parent(Block block) const { return blocks_[row(block).parent]; }

  bool is_divergent(Block block) const { return row(block).divergent; }

  /// Whether work-items may be waiting at `other` while `block` runs.
  bool may_wait(Block block, Block other) const { return row(block).waiting[number(other)]; }

  /// Whether work-items that run `block` together may have come by different edges or in
  /// different rounds of a loop.
  bool merges(Block block) const { return row(block).merges; }

  /// Whether `block` can have its turn with no work-item in it.
  bool may_be_empty(Block block) const;

  /// The lowest of the blocks that wait while `block` runs, and of `targets`; null if none.
  Block next_after(Block block, llvm::ArrayRef<Block> targets = {}) const;

  /// The earliest block that is known to run with the same work-items as `block`.
  Block mask_owner(Block block) const { return blocks_[row(block).mask_owner]; }

  /// Whether every work-item runs `block` whenever one does.
  bool is_convergent(Block block) const { return row(block).mask_owner == 0; }

private:
  struct Row {
    unsigned parent = 0;
    bool follows_parent = false;  ///< All that leaves the parent comes here.
    bool divergent = false;
    bool merges = false;
    unsigned mask_owner = 0;
    llvm::BitVector waiting;
  };

  unsigned number(Block block) const { return numbers_.at(block); }
  const Row& row(Block block) const { return rows_[number(block)]; }

  void order_blocks(llvm::Function& function);
  bool follows_parent(unsigned block) const;
  bool propagate_waiting();
  unsigned find_mask_owner(unsigned block) const;

  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  std::vector<llvm::BasicBlock*> blocks_;
  llvm::DenseMap<Block, unsigned> numbers_;
  std::vector<Row> rows_;
};

/// Gives the function the form that a Schedule needs, with one return and in LCSSA.
void make_schedulable(llvm::Function& function);

}  // namespace falx::cpu
