#include "codegen/passes/read_captures_in_place.hpp"

#include "codegen/passes/captures.hpp"
#include "codegen/rewriting.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

namespace falx::codegen {
using namespace llvm;
namespace {

/// The uses of a variable that one copy fills and nothing else writes.
struct ReadOnlyCopy {
  MemCpyInst* filling = nullptr;
  SmallVector<Instruction*> reads;
  SmallVector<Instruction*> lifetimes;
};

std::optional<ReadOnlyCopy> as_read_only_copy(AllocaInst& variable) {
  ReadOnlyCopy copy;
  for (SmallVector<Value*> pending{&variable}; !pending.empty();) {
    Value* address = pending.pop_back_val();
    for (const Use& use : address->uses()) {
      auto* user = cast<Instruction>(use.getUser());
      auto* transfer = dyn_cast<MemCpyInst>(user);
      if (user->isVolatile() || user->isAtomic()) return std::nullopt;
      if (isa<GetElementPtrInst>(user))
        pending.push_back(user);
      else if (isa<LoadInst>(user) || (transfer && &use == &transfer->getRawSourceUse()))
        copy.reads.push_back(user);
      else if (user->isLifetimeStartOrEnd())
        copy.lifetimes.push_back(user);
      else if (transfer && address == &variable && !copy.filling)
        copy.filling = transfer;
      else
        return std::nullopt;
    }
  }
  return copy.filling ? std::optional{copy} : std::nullopt;
}

void limit_alignment(Instruction& read, Align most) {
  if (auto* load = dyn_cast<LoadInst>(&read))
    return load->setAlignment(std::min(load->getAlign(), most));
  auto& transfer = cast<MemCpyInst>(read);
  transfer.setSourceAlignment(std::min(transfer.getSourceAlign().valueOrOne(), most));
}

bool replace_with_capture(AllocaInst& variable, const Kernel& kernel) {
  const auto bytes = variable.getAllocationSize(variable.getDataLayout());
  const auto copy = as_read_only_copy(variable);
  if (!bytes || !copy) return false;
  const auto offset = place_in_closure(*copy->filling->getRawSource(), *bytes, kernel);
  if (!offset) return false;

  for (Instruction* read : copy->reads)
    limit_alignment(*read, commonAlignment(Align{kernel.table.closure_alignment}, *offset));
  for (Instruction* mark : copy->lifetimes) mark->eraseFromParent();
  copy->filling->eraseFromParent();
  IRBuilder<> builder{&variable};
  replace(variable,
          builder.CreateInBoundsPtrAdd(kernel.entry().getArg(0), builder.getInt64(*offset)));
  return true;
}

}  // namespace

Error read_captures_in_place(Kernel& kernel) {
  // A copy of a copy takes another round.
  for (bool changed = true; std::exchange(changed, false);)
    for (AllocaInst* variable : all_of_class<AllocaInst>(kernel.entry()))
      changed |= replace_with_capture(*variable, kernel);
  return Error::success();
}

}  // namespace falx::codegen
