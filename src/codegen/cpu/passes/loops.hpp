#pragma once

#include <llvm/IR/IRBuilder.h>

namespace falx::cpu {

/// Emits `for (i = begin; i < end; i += step) body(i)`, for a range that is not empty. The body may
/// leave the builder in another block. Returns the back edge.
inline llvm::Instruction* emit_loop(llvm::IRBuilderBase& builder, llvm::Value* begin,
                                    llvm::Value* end, std::uint64_t step,
                                    llvm::function_ref<void(llvm::Value*)> body) {
  llvm::BasicBlock* before = builder.GetInsertBlock();
  auto* head = llvm::BasicBlock::Create(builder.getContext(), "loop", before->getParent());
  builder.CreateBr(head);
  builder.SetInsertPoint(head);
  llvm::PHINode* index = builder.CreatePHI(builder.getInt64Ty(), 2);
  body(index);
  llvm::Value* next = builder.CreateAdd(index, builder.getInt64(step), "", true, true);
  index->addIncoming(begin, before);
  index->addIncoming(next, builder.GetInsertBlock());
  auto* after = llvm::BasicBlock::Create(builder.getContext(), "loop.end", before->getParent());
  llvm::Instruction* back_edge =
      builder.CreateCondBr(builder.CreateICmpULT(next, end), head, after);
  builder.SetInsertPoint(after);
  return back_edge;
}

}  // namespace falx::cpu
