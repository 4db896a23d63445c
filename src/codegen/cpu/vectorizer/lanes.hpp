// Work that has to be done one lane at a time.
#pragma once

#include "codegen/cpu/vectorizer/chunk.hpp"

namespace falx::cpu {

/// Emits a loop that calls `body` with each active lane's own `inputs`, in ascending order.
/// An input that is no vector is the same for all. Returns the vector of the body's results.
llvm::Value* for_each_lane(Chunk& chunk, llvm::Value* mask, llvm::ArrayRef<llvm::Value*> inputs,
                           llvm::function_ref<llvm::Value*(llvm::ArrayRef<llvm::Value*>)> body);

/// Runs a copy of the instruction for each lane of `mask`.
llvm::Value* replicate(Chunk& chunk, llvm::Instruction& instruction, unsigned row,
                       llvm::Value* mask);

}  // namespace falx::cpu
