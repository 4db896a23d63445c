#pragma once

#include "codegen/cpu/vectorizer/chunk.hpp"

namespace falx::cpu {

/// Emits what lies between a block's phis and its terminator, under the chunk's masks.
void emit_instructions(Chunk& chunk, llvm::BasicBlock& block);

}  // namespace falx::cpu
