#include "codegen/passes/group_scope.hpp"

#include "codegen/builtins.hpp"
#include "codegen/passes/attributes.hpp"

#include <falx/builtins.hpp>

#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>

namespace falx::codegen {
using namespace llvm;

GroupScope::GroupScope(const Function& entry) {
  DenseSet<const BasicBlock*> seen;
  SmallVector<std::pair<const BasicBlock*, int>> pending{{&entry.getEntryBlock(), 0}};
  while (!pending.empty()) {
    auto [block, depth] = pending.pop_back_val();
    for (const Instruction& instruction : *block) {
      const auto builtin = called_builtin(instruction);
      if (builtin == Builtin::begin_work_items) ++depth;
      if (depth > 0) of_work_items_.insert(&instruction);
      if (builtin == Builtin::end_work_items) --depth;
    }
    for (const BasicBlock* next : successors(block))
      if (seen.insert(next).second) pending.push_back({next, depth});
  }
}

GroupMemory::GroupMemory(Kernel& kernel) : kernel_{kernel} {
  IRBuilder<> builder{&kernel.entry().getEntryBlock().front()};
  base_ = builder.CreateCall(
      kernel.module->getOrInsertFunction(name_of(Builtin::local_memory), builder.getPtrTy()));
  mark_pure(*base_->getCalledFunction());
}

Value* GroupMemory::allocate(std::uint64_t bytes, Align alignment) {
  const std::uint64_t offset = alignTo(size_, alignment);
  size_ = offset + bytes;
  alignment_ = std::max(alignment_, alignment);
  IRBuilder<> builder{base_->getNextNode()};
  return builder.CreateInBoundsPtrAdd(base_, builder.getInt64(offset));
}

void GroupMemory::adopt(AllocaInst& variable) {
  const auto bytes = variable.getAllocationSize(variable.getDataLayout());
  if (!bytes) return;  // check-rules refuses an array of unknown size.
  variable.replaceAllUsesWith(allocate(*bytes, variable.getAlign()));
  variable.eraseFromParent();
}

Error GroupMemory::finish() {
  if (alignment_ > local_memory_alignment)
    return createStringError(
        "a variable in local memory cannot be aligned to more than 128 bytes; lower its alignas");
  // No device has this much, so a larger size fails at launch in the same way.
  const std::uint64_t bytes =
      std::min<std::uint64_t>(alignTo(size_, local_memory_alignment), UINT32_MAX);
  std::uint32_t& reserved = kernel_.table.group_variable_bytes;
  if (reserved != 0 && reserved < bytes)
    return createStringError(
        "its variables no longer fit the local memory that its image "
        "reserves. Build the program again with this Falx.");
  reserved = bytes;

  for (CallInst* call : calls_in(kernel_.entry(), Builtin::local_memory)) {
    if (call == base_) continue;
    IRBuilder<> builder{call};
    call->replaceAllUsesWith(builder.CreateInBoundsPtrAdd(base_, builder.getInt64(bytes)));
    call->eraseFromParent();
  }
  return Error::success();
}

}  // namespace falx::codegen
