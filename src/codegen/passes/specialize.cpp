#include "codegen/passes/specialize.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

namespace falx::codegen {
using namespace llvm;
namespace {

enum Worth : unsigned { nothing, little, much };

/// Follows a capture through integer arithmetic to what it decides.
Worth worth_of(const Instruction& load, const LoopInfo& loops) {
  Worth worth = little;
  SmallSetVector<const Instruction*, 16> derived;
  derived.insert(&load);
  for (unsigned next = 0; next < derived.size(); ++next)
    for (const Use& use : derived[next]->uses()) {
      const auto* user = cast<Instruction>(use.getUser());
      if (isa<BitCastInst, IntToPtrInst>(user)) return nothing;
      const bool is_divisor = (user->isIntDivRem() || user->isShift()) && use.getOperandNo() == 1;
      if (is_divisor || (user->isTerminator() && loops.getLoopFor(user->getParent()))) worth = much;
      if (user->getType()->isIntegerTy() && !user->mayReadOrWriteMemory()) derived.insert(user);
    }
  return worth;
}

}  // namespace

void bind_constants(Kernel& kernel, const KnownCaptures& captures) {
  for (Instruction& instruction : instructions(kernel.entry())) {
    const KnownCapture* known = known_capture(instruction, kernel, captures);
    if (known && !known->capture.is_pointer)
      instruction.replaceAllUsesWith(ConstantInt::get(instruction.getType(), known->value));
  }
}

std::vector<Capture> find_constants(const Kernel& kernel, Keenness keenness) {
  const LoopInfo loops{DominatorTree{kernel.entry()}};
  std::vector<Capture> best;
  std::vector<Capture> rest;
  for (const Instruction& instruction : instructions(kernel.entry())) {
    const auto capture = loaded_capture(instruction, kernel);
    if (!capture || capture->is_pointer || is_contained(concat<Capture>(best, rest), *capture))
      continue;
    if (const Worth worth = worth_of(instruction, loops))
      (worth == much ? best : rest).push_back(*capture);
  }
  if (!best.empty() || keenness == Keenness::always) append_range(best, rest);
  best.resize(std::min<std::size_t>(best.size(), max_constants / 2));
  return best;
}

}  // namespace falx::codegen
