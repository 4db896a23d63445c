#include "codegen/passes/fix_axes.hpp"

#include "codegen/builtins.hpp"

#include <llvm/IR/IRBuilder.h>

namespace falx::codegen {

llvm::Error fix_axes(Kernel& kernel) {
  using enum Builtin;
  for (const Builtin builtin :
       {global_id, global_size, global_offset, local_id, local_size, group_id, group_count}) {
    for (llvm::CallInst* call : calls_to(*kernel.module, builtin)) {
      llvm::Value* axis = call->getArgOperand(0);
      const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(axis);
      if (constant && constant->getZExtValue() < 3) continue;

      llvm::IRBuilder<> builder{call};
      const auto on_axis = [&](unsigned which) {
        return builder.CreateCall(call->getCalledFunction(), builder.getInt32(which));
      };
      llvm::Value* result = on_axis(2);
      for (const unsigned which : {1U, 0U}) {
        llvm::Value* chosen = builder.CreateICmpEQ(axis, builder.getInt32(which));
        result = builder.CreateSelect(chosen, on_axis(which), result);
      }
      call->replaceAllUsesWith(result);
      call->eraseFromParent();
    }
  }
  return llvm::Error::success();
}

}  // namespace falx::codegen
