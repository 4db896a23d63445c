#pragma once

#include "codegen/cpu/analysis/shapes.hpp"
#include "codegen/cpu/target.hpp"

#include <llvm/Analysis/TargetFolder.h>
#include <llvm/IR/IRBuilder.h>

namespace falx::cpu {

/// What stands for one value of the scalar kernel in one row of a chunk.
struct Forms {
  llvm::Value* scalar = nullptr;  ///< A uniform value itself; else the base, as i64 or pointer.
  llvm::Value* guard = nullptr;   ///< Of a guarded value.
  llvm::Value* vector = nullptr;  ///< Null where it is built from the rest at each use.
};

/// The function that the vectorizer is writing, at the point where it is writing.
class Chunk {
public:
  Chunk(llvm::Function& output, const Shapes& shapes, const Target& target);

  llvm::IRBuilder<llvm::TargetFolder> builder;
  const Shapes& shapes;
  const Layout& layout;
  const Target& target;

  /// The active lanes of each row. One row at least has some.
  llvm::SmallVector<llvm::Value*, 4> masks;

  unsigned rows_of(const llvm::Value* value) const {
    return shapes.of(value).per_row ? layout.rows : 1;
  }
  void define(const llvm::Value* value, unsigned row, Forms forms) { forms_[{value, row}] = forms; }

  llvm::Value* scalar(llvm::Value* value, unsigned row) const;
  /// A uniform integer is extended as `as_signed` says.
  llvm::Value* base(llvm::Value* value, unsigned row, bool as_signed = true);
  llvm::Value* guard(llvm::Value* value, unsigned row);
  llvm::Value* vector(llvm::Value* value, unsigned row);

  /// The lanes for which `instruction` runs in this row: all rows' if they share it.
  llvm::Value* mask(const llvm::Instruction& instruction, unsigned row);
  llvm::Value* any_row(llvm::ArrayRef<llvm::Value*> rows);
  llvm::Value* any(llvm::Value* mask);
  llvm::Value* all(llvm::Value* mask);
  /// A mask as an integer, with lane 0 in bit 0.
  llvm::Value* bits(llvm::Value* mask);
  /// The mask of the lanes below an i64 `count`, which is at most all of them.
  llvm::Value* first_lanes(llvm::Value* count);
  static bool is_full(const llvm::Value* mask);

  /// A vector of `type`; for a struct, a struct of vectors.
  llvm::Type* widen(llvm::Type* type) const;
  llvm::Value* splat(llvm::Value* value);
  llvm::Value* blend(llvm::Value* mask, llvm::Value* chosen, llvm::Value* other);
  /// 0, stride, 2 * stride, ...
  llvm::Constant* steps(llvm::Type* type, std::int64_t stride) const;

  /// Stack memory that holds nothing from one instruction of the kernel to the next.
  llvm::AllocaInst* temporary(llvm::Type* type);
  llvm::BasicBlock* new_block(const llvm::Twine& name);

  using Results = llvm::SmallVector<llvm::Value*, 4>;
  /// Branches, and joins what the two sides return.
  Results either(llvm::Value* condition, llvm::function_ref<Results()> usual,
                 llvm::function_ref<Results()> rare);

private:
  using Key = std::pair<const llvm::Value*, unsigned>;
  Key key(const llvm::Value* value, unsigned row) const {
    return {value, shapes.of(value).per_row ? row : 0};
  }
  llvm::Value* rebuild(llvm::Instruction& instruction, unsigned row);

  llvm::Function& output_;
  llvm::DenseMap<Key, Forms> forms_;
  llvm::DenseMap<Key, llvm::Value*> rebuilt_;
  unsigned rebuild_depth_ = 0;
};

}  // namespace falx::cpu
