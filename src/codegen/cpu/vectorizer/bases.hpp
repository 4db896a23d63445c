// The scalar side of linear values.
#pragma once

#include "codegen/cpu/vectorizer/chunk.hpp"

namespace falx::cpu {

/// The base and the guard of an instruction, by the rule of its shape.
Forms emit_base(Chunk& chunk, llvm::Instruction& instruction, unsigned row);

/// The first and last lane of a linear integer, extended to 64 bits. If `valid`, the lanes
/// between them are evenly spaced, with no wrap.
struct Span {
  llvm::Value* first;
  llvm::Value* last;
  llvm::Value* valid;
};
Span span_of(Chunk& chunk, llvm::Value* value, unsigned row, bool as_signed);
Span span_from(Chunk& chunk, llvm::Value* first_lane, std::int64_t stride, bool as_signed);

/// The mask of `id < n` and the like, from the number of lanes that pass: scalar work, however wide
/// the ids are. Null for any other comparison.
llvm::Value* compare_by_count(Chunk& chunk, llvm::ICmpInst& compare, unsigned row);

/// An i1 that is true only if `condition` equals `expected` in all lanes of the row.
llvm::Value* holds_in_all_lanes(Chunk& chunk, llvm::Value* condition, bool expected, unsigned row);

}  // namespace falx::cpu
