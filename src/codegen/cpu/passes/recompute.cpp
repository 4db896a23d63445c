#include "codegen/cpu/passes/recompute.hpp"

#include "codegen/cpu/markers.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>

namespace falx::cpu {
using namespace llvm;
namespace {

bool is_timeless(const Instruction& instruction) {
  if (const auto* load = dyn_cast<LoadInst>(&instruction)) {
    const auto* source =
        dyn_cast<Argument>(load->getPointerOperand()->stripInBoundsConstantOffsets());
    return source && source->getArgNo() <= launch_parameter;
  }
  // A second freeze could choose another value.
  return !isa<PHINode, AllocaInst, FreezeInst>(instruction) &&
         !instruction.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&instruction);
}

}  // namespace

bool can_recompute(const Instruction& value, unsigned limit) {
  SmallSetVector<const Instruction*, 16> needed;
  needed.insert(&value);
  for (unsigned next = 0; next < needed.size(); ++next) {
    if (next == limit || !is_timeless(*needed[next])) return false;
    for (const Value* operand : needed[next]->operands())
      if (const auto* instruction = dyn_cast<Instruction>(operand)) needed.insert(instruction);
  }
  return true;
}

Value* recompute(IRBuilderBase& builder, Value* value, DenseMap<Value*, Value*>& known) {
  if (!isa<Instruction>(value)) return value;
  if (Value* earlier = known.lookup(value)) return earlier;
  Instruction* copy = cast<Instruction>(value)->clone();
  copy->dropUBImplyingAttrsAndMetadata();
  for (Use& use : copy->operands()) use = recompute(builder, use, known);
  return known[value] = builder.Insert(copy);
}

BasicBlock& new_entry_block(Function& function) {
  BasicBlock& old = function.getEntryBlock();
  auto* entry = BasicBlock::Create(function.getContext(), "start", &function, &old);
  for (Instruction& instruction : make_early_inc_range(old))
    if (isa<AllocaInst>(instruction) && isa<Constant>(instruction.getOperand(0)))
      instruction.moveBefore(*entry, entry->end());
  return *entry;
}

}  // namespace falx::cpu
