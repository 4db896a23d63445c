#include "codegen/ptx/variance.hpp"

#include "codegen/builtins.hpp"
#include "codegen/pipeline.hpp"
#include "codegen/rewriting.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>

namespace falx::ptx {
using namespace llvm;
using codegen::Builtin;
namespace {

/// Adds what is computed from `found[first]` and later ones, through variables too.
void add_dependents(SetVector<const Value*>& found, std::size_t first) {
  for (std::size_t next = first; next < found.size(); ++next) {
    const Value* value = found[next];
    for (const User* user : value->users()) {
      const auto* store = dyn_cast<StoreInst>(user);
      const AllocaInst* variable = store ? variable_of(*store) : nullptr;
      found.insert(variable ? variable : user);
    }
  }
}

Fork fork_from(BasicBlock& block, const PostDominatorTree& exits) {
  Fork fork;
  fork.join = exits.getNode(&block)->getIDom()->getBlock();
  fork.blocks.insert(&block);
  for (std::size_t next = 0; next < fork.blocks.size(); ++next)
    for (BasicBlock* successor : successors(fork.blocks[next]))
      if (successor != fork.join) fork.blocks.insert(successor);
  return fork;
}

/// Whether it can be read from the start of `block` on, before it is written.
bool is_live(const AllocaInst& variable, const BasicBlock* block) {
  SmallSetVector<const BasicBlock*, 16> reached;
  reached.insert(block);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const BasicBlock& here = *reached[next];
    const auto access =
        find_if(here, [&](const Instruction& each) { return variable_of(each) == &variable; });
    if (access == here.end())
      reached.insert_range(successors(&here));
    else if (isa<LoadInst>(*access))
      return true;
  }
  return false;
}

/// The variables that carry the outcome of a fork past its join.
void add_outcomes(const Fork& fork, SetVector<const Value*>& varying) {
  if (!fork.join) return;
  for (const BasicBlock* block : fork.blocks)
    for (const Instruction& instruction : *block)
      if (const AllocaInst* variable = variable_of(instruction))
        if (isa<StoreInst>(instruction) && !varying.contains(variable) &&
            is_live(*variable, fork.join))
          varying.insert(variable);
}

}  // namespace

Error move_values_to_variables(codegen::Kernel& kernel) {
  if (auto error = codegen::run_llvm_passes(*kernel.module, "function(lower-switch,mergereturn)"))
    return error;
  for (BranchInst* branch : codegen::all_of_class<BranchInst>(kernel.entry()))
    if (branch->isConditional()) branch->getParent()->splitBasicBlock(branch);
  return codegen::run_llvm_passes(*kernel.module, "function(reg2mem)");
}

bool Fork::has_loop() const {
  // A block can be struck out once all of its successors in the fork have been.
  SetVector<BasicBlock*> left = blocks;
  const auto is_last = [&](BasicBlock* block) {
    return none_of(successors(block), [&](BasicBlock* next) { return left.contains(next); });
  };
  while (left.remove_if(is_last)) continue;
  return !left.empty();
}

Variance::Variance(Function& function, unsigned axis) : axis_{axis} {
  SetVector<const Value*> varying;
  SetVector<const Value*> from_data;
  for (const Instruction& instruction : instructions(function)) {
    const auto builtin = codegen::called_builtin(instruction);
    // Each work-item must do these itself, whatever their operands.
    const bool is_own = isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) ||
                        instruction.isVolatile() || builtin == Builtin::shuffle_32 ||
                        builtin == Builtin::shuffle_64;
    if (is_own || is_source(instruction)) varying.insert(&instruction);
  }

  const PostDominatorTree exits{function};
  for (std::size_t done = 0; done < varying.size();) {
    add_dependents(varying, done);
    done = varying.size();
    for (BasicBlock& block : function)
      if (varying.contains(block.getTerminator()) && !forks_.contains(&block))
        add_outcomes(forks_[&block] = fork_from(block, exits), varying);
  }
  varying_.insert_range(varying);

  for (const Instruction& instruction : instructions(function))
    if (varies(&instruction) && reads_data(instruction)) from_data.insert(&instruction);
  add_dependents(from_data, 0);
  for (auto& [block, fork] : forks_)
    fork.mostly_agree = !from_data.contains(block->getTerminator());
  find_joint_blocks(function);
}

void Variance::find_joint_blocks(Function& function) {
  joint_.insert(&function.getEntryBlock());
  for (std::size_t next = 0; next < joint_.size(); ++next) {
    BasicBlock* block = joint_[next];
    const Fork* fork = fork_at(block);
    if (!fork || fork->mostly_agree) joint_.insert_range(successors(block));
    if (fork && fork->join) joint_.insert(fork->join);
  }
}

bool Variance::is_source(const Instruction& instruction) const {
  return codegen::called_builtin(instruction) == Builtin::local_id &&
         cast<ConstantInt>(instruction.getOperand(0))->equalsInt(axis_);
}

const Fork* Variance::fork_at(const BasicBlock* block) const {
  const auto* found = forks_.find(block);
  return found != forks_.end() ? &found->second : nullptr;
}

const AllocaInst* variable_of(const Instruction& access) {
  return dyn_cast_if_present<AllocaInst>(getLoadStorePointerOperand(&access));
}

bool reads_data(const Instruction& instruction) {
  if (!instruction.mayReadFromMemory() || instruction.getType()->isVoidTy()) return false;
  const auto* load = dyn_cast<LoadInst>(&instruction);
  return !load || !isa<AllocaInst, Argument>(getUnderlyingObject(load->getPointerOperand()));
}

}  // namespace falx::ptx
