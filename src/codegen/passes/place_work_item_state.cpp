#include "codegen/passes/place_work_item_state.hpp"

#include "codegen/builtins.hpp"

#include <falx/builtins.hpp>

#include <llvm/IR/IRBuilder.h>

namespace falx::codegen {

llvm::Error place_work_item_state(Kernel& kernel) {
  const auto calls = calls_in(kernel.entry(), Builtin::work_item_state);
  if (calls.empty()) return llvm::Error::success();

  llvm::BasicBlock& head = kernel.entry().getEntryBlock();
  llvm::IRBuilder<> builder{&head, head.getFirstNonPHIOrDbgOrAlloca()};
  llvm::AllocaInst* state =
      builder.CreateAlloca(llvm::ArrayType::get(builder.getInt64Ty(), work_item_state_bytes / 8));
  builder.CreateMemSet(state, builder.getInt8(0), work_item_state_bytes, state->getAlign());
  for (llvm::CallInst* call : calls) {
    call->replaceAllUsesWith(state);
    call->eraseFromParent();
  }
  return llvm::Error::success();
}

}  // namespace falx::codegen
