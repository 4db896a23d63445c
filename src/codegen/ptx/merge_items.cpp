#include "codegen/pipeline.hpp"
#include "codegen/ptx/passes.hpp"
#include "codegen/ptx/variance.hpp"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace falx::ptx {
using namespace llvm;
namespace {

bool stores_data(const Instruction& instruction) {
  return isa<StoreInst>(instruction) && !instruction.isAtomic() && !variable_of(instruction);
}

/// What follows the run of stores that `first` starts; or just what follows `first`. One
/// work-item's stores stay side by side, since LLVM cannot join them across those of another.
BasicBlock::iterator end_of_stores(BasicBlock::iterator first) {
  auto last = first;
  if (!stores_data(*first)) return ++last;
  for (auto next = first; !next->isTerminator(); ++next) {
    if (stores_data(*next))
      last = next;
    else if (reads_data(*next) || is_collective(*next) ||
             (next->mayHaveSideEffects() && !variable_of(*next)))
      break;
  }
  return ++last;
}

/// Writes a new body for the function. Each work-item has its own copy of every variable, and those
/// that do not vary hold the same whenever the work-items are together.
class Merger {
public:
  Merger(Function& function, const Job& job)
      : function_{function},
        merge_{job.merge},
        threads_{job.variant.group[merge_.axis] / merge_.items},
        variance_{function, merge_.axis},
        copies_(merge_.items),
        builder_{function.getContext()} {}

  void run() {
    for (BasicBlock* block : variance_.joint_blocks()) joint_[block] = add_block();
    BasicBlock* old_entry = &function_.getEntryBlock();
    builder_.SetInsertPoint(joint_[old_entry]);
    for (Instruction& instruction : *old_entry)
      if (isa<AllocaInst>(instruction)) copy_for_each(instruction);
    for (BasicBlock* block : variance_.joint_blocks()) write_joint(*block);
    joint_[old_entry]->moveBefore(old_entry);
    EliminateUnreachableBlocks(function_);
  }

private:
  using Blocks = DenseMap<BasicBlock*, BasicBlock*>;

  BasicBlock* add_block() { return BasicBlock::Create(function_.getContext(), "", &function_); }

  Instruction* copy(Instruction& original, unsigned item, const Blocks& blocks = Blocks{}) {
    Instruction* made = builder_.Insert(original.clone());
    for (Use& operand : made->operands()) {
      if (auto* block = dyn_cast<BasicBlock>(operand))
        operand = blocks.at(block);
      else if (isa<Instruction>(operand))
        operand = copies_[item].at(operand);
    }
    copies_[item][&original] = variance_.is_source(original) ? local_id(*made, item) : made;
    return made;
  }

  void copy_for_each(Instruction& original) {
    for (unsigned item = 0; item < merge_.items; ++item) copy(original, item);
  }

  Value* local_id(Instruction& thread, unsigned item) {
    bound_result(cast<CallInst>(thread), builder_.getInt64(threads_), max_group_size);
    Value* first = builder_.CreateMul(
        &thread, builder_.getInt64(merge_.adjacent ? merge_.items : 1), "", true, true);
    return builder_.CreateAdd(first, builder_.getInt64(merge_.adjacent ? item : item * threads_),
                              "", true, true);
  }

  void write_joint(Instruction& instruction, unsigned item) {
    if (isa<AllocaInst>(instruction)) return;
    if (variance_.varies(&instruction) ||
        (isa<StoreInst>(instruction) && variable_of(instruction))) {
      copy(instruction, item);
    } else if (item == 0) {
      Instruction* shared = copy(instruction, 0, joint_);
      for (auto& copies : copies_) copies[&instruction] = shared;
    }
  }

  void write_joint(BasicBlock& block) {
    builder_.SetInsertPoint(joint_[&block]);
    const Fork* fork = variance_.fork_at(&block);
    const auto end = fork ? block.getTerminator()->getIterator() : block.end();
    for (auto first = block.begin(); first != end;) {
      const auto together = make_range(first, end_of_stores(first));
      for (unsigned item = 0; item < merge_.items; ++item)
        for (Instruction& instruction : together) write_joint(instruction, item);
      // Or LLVM would share the last item's stores with its copy that runs alone.
      if (stores_data(*first)) builder_.CreateIntrinsic(Intrinsic::sideeffect, {});
      first = together.end();
    }
    if (!fork) return;
    if (fork->mostly_agree) stay_together_if_agreed(cast<BranchInst>(*block.getTerminator()));
    for (unsigned item = 0; item < merge_.items; ++item) write_alone(*fork, item);
    builder_.CreateBr(joint_.at(fork->join));
  }

  void stay_together_if_agreed(BranchInst& branch) {
    SmallVector<Value*> conditions;
    for (const auto& copies : copies_) conditions.push_back(copies.at(branch.getCondition()));
    BasicBlock* not_all = add_block();
    BasicBlock* only_some = add_block();
    builder_.CreateCondBr(builder_.CreateAnd(conditions), joint_.at(branch.getSuccessor(0)),
                          not_all);
    builder_.SetInsertPoint(not_all);
    builder_.CreateCondBr(builder_.CreateOr(conditions), only_some,
                          joint_.at(branch.getSuccessor(1)));
    builder_.SetInsertPoint(only_some);
  }

  void write_alone(const Fork& fork, unsigned item) {
    Blocks alone;
    for (BasicBlock* block : fork.blocks) alone[block] = add_block();
    alone[fork.join] = add_block();
    builder_.CreateBr(alone[fork.blocks.front()]);
    for (BasicBlock* block : fork.blocks) {
      builder_.SetInsertPoint(alone[block]);
      for (Instruction& instruction : *block) copy(instruction, item, alone);
    }
    builder_.SetInsertPoint(alone[fork.join]);
  }

  Function& function_;
  const Merge merge_;
  const unsigned threads_;  ///< Of a group, along the merged axis.
  const Variance variance_;
  Blocks joint_;
  /// For each work-item, the latest copy of each instruction.
  std::vector<DenseMap<const Value*, Value*>> copies_;
  IRBuilder<> builder_;
};

}  // namespace

Error merge_items(codegen::Kernel& kernel, const Job& job) {
  if (job.merge.items > 1) Merger{kernel.entry(), job}.run();
  return codegen::run_llvm_passes(*kernel.module,
                                  "function(mem2reg,adce,simplifycfg,loop-simplify)");
}

}  // namespace falx::ptx
