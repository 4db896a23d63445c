#pragma once

#include "codegen/cpu/vectorizer/chunk.hpp"

namespace falx::cpu {

/// The addresses of a row as origin + scale * index, with the narrowest index there is: x86
/// gathers twice as many lanes at once with 32-bit indices.
struct Addresses {
  llvm::Value* origin;  ///< A scalar pointer; null if `index` holds whole pointers.
  llvm::Value* index;   ///< A vector.
  std::int64_t scale;
  bool index_is_signed;
  std::int64_t index_stride;  ///< What the index's shape hints at.

  /// Of `pointer` plus `offset` bytes.
  static Addresses of(Chunk& chunk, llvm::Value* pointer, std::int64_t offset, unsigned row);

  /// The address for an index, or the addresses for a vector of them.
  llvm::Value* at(Chunk& chunk, llvm::Value* own_index) const;

  struct Linearity {
    llvm::Value* holds;
    llvm::Value* first;  ///< The address that lane 0 has, or would have if it were active.
  };
  /// Looks whether the active lanes are spaced as hinted.
  Linearity test_linearity(Chunk& chunk, llvm::Value* mask) const;
};

}  // namespace falx::cpu
