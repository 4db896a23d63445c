// The vector side of operations that touch no memory.
#pragma once

#include "codegen/cpu/vectorizer/chunk.hpp"

namespace falx::cpu {

llvm::Value* widen_operation(Chunk& chunk, llvm::Instruction& instruction, unsigned row);

/// Integer division and remainder, which x86 has no vector instruction for.
llvm::Value* widen_division(Chunk& chunk, llvm::BinaryOperator& division, unsigned row);

/// Defines a sub-group shuffle for all rows: the chunk is the sub-group.
/// Between 64-bit integers and reals. Null for any other cast, and where LLVM does it well.
llvm::Value* widen_long_conversion(Chunk& chunk, const llvm::CastInst& conversion,
                                   llvm::Value* lanes);

void emit_shuffle(Chunk& chunk, llvm::CallInst& shuffle);

/// A copy without the facts that hold for one work-item alone, such as its noalias scopes.
llvm::Instruction* plain_copy(const llvm::Instruction& instruction);

}  // namespace falx::cpu
