// Taking LLVM's vectors apart and putting them together.
#pragma once

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>

namespace falx::cpu {

inline bool is_mask(const llvm::Value& value) {
  return value.getType()->isVectorTy() && value.getType()->isIntOrIntVectorTy(1);
}

inline llvm::Value* slice(llvm::IRBuilderBase& builder, llvm::Value* vector, unsigned first,
                          unsigned count) {
  return builder.CreateShuffleVector(vector, llvm::createSequentialMask(first, count, 0));
}

/// Unlike LLVM's function, it also takes a single part.
inline llvm::Value* concatenate(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::Value*> parts) {
  return parts.size() == 1 ? parts.front() : llvm::concatenateVectors(builder, parts);
}

}  // namespace falx::cpu
