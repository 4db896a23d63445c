#include "codegen/cpu/passes/normalize.hpp"

#include "codegen/cpu/markers.hpp"
#include "codegen/passes/vector_casts.hpp"
#include "codegen/pipeline.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace falx::cpu {
using namespace llvm;
using codegen::Builtin;
namespace {

bool involves_vectors(const Instruction& instruction) {
  return instruction.getType()->isVectorTy() ||
         any_of(instruction.operands(),
                [](const Value* value) { return value->getType()->isVectorTy(); });
}

bool is_irreducible(Function& function) {
  ReversePostOrderTraversal<const Function*> order{&function};
  return containsIrreducibleCFG<const BasicBlock*>(order, LoopInfo{DominatorTree{function}});
}

/// One thread runs a whole work-group, so it owns the group's local memory.
bool is_owned(const Instruction& atomic) {
  if (const auto* fence = dyn_cast<FenceInst>(&atomic)) {
    const auto scope = atomic.getContext().getSyncScopeName(fence->getSyncScopeID());
    return scope == "workgroup" || scope == "subgroup" || scope == "singlethread";
  }
  return is_owned_memory(atomic.getOperand(isa<StoreInst>(atomic) ? 1 : 0));
}

/// LLVM writes `255 - id` as `id ^ 255` once it knows the id's range, which hides the stride.
void restore_subtraction(Instruction& flip) {
  using namespace PatternMatch;
  Value* value = nullptr;
  const APInt* mask = nullptr;
  if (!match(&flip, m_Xor(m_Value(value), m_APInt(mask))) || !mask->isMask() || mask->isOne() ||
      mask->isAllOnes() || !MaskedValueIsZero(value, ~*mask, flip.getDataLayout()))
    return;
  flip.replaceAllUsesWith(IRBuilder<>{&flip}.CreateSub(flip.getOperand(1), value, "", true, true));
}

}  // namespace

Error normalize(codegen::Kernel& kernel) {
  bool has_vectors = false;
  for (Instruction& instruction : make_early_inc_range(instructions(kernel.entry()))) {
    const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    if (intrinsic && intrinsic->getType()->isVoidTy() &&
        (intrinsic->isAssumeLikeIntrinsic() ||
         intrinsic->getIntrinsicID() == Intrinsic::prefetch)) {
      instruction.eraseFromParent();
      continue;
    }
    restore_subtraction(instruction);
    instruction.setMetadata(LLVMContext::MD_noalias, nullptr);
    instruction.setMetadata(LLVMContext::MD_alias_scope, nullptr);
    if (instruction.isAtomic())
      setAtomicSyncScopeID(&instruction,
                           is_owned(instruction) ? SyncScope::SingleThread : SyncScope::System);
    if (!involves_vectors(instruction)) continue;
    has_vectors = true;
    // The calling convention packs small structs as <2 x float>, and casts those to integers.
    if (auto* cast = dyn_cast<BitCastInst>(&instruction)) codegen::expand_vector_cast(*cast);
  }
  std::string passes =
      has_vectors ? "scalarizer<load-store;variable-insert-extract>,instsimplify," : "";
  if (is_irreducible(kernel.entry())) passes += "lower-switch,fix-irreducible,";
  return codegen::run_llvm_passes(*kernel.module, "function(" + passes + "adce)");
}

void lower_owned_atomics(codegen::Kernel& kernel) {
  for (Instruction& instruction : make_early_inc_range(instructions(kernel.entry()))) {
    if (codegen::called_builtin(instruction) == Builtin::sub_group_barrier) {
      instruction.eraseFromParent();
    } else if (getAtomicSyncScopeID(&instruction) != SyncScope::SingleThread) {
      continue;
    } else if (auto* update = dyn_cast<AtomicRMWInst>(&instruction)) {
      lowerAtomicRMWInst(update);
    } else if (auto* exchange = dyn_cast<AtomicCmpXchgInst>(&instruction)) {
      lowerAtomicCmpXchgInst(exchange);
    }
  }
}

}  // namespace falx::cpu
