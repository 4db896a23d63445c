#pragma once

#include "codegen/cpu/analysis/schedule.hpp"
#include "codegen/cpu/analysis/shape.hpp"
#include "codegen/cpu/layout.hpp"

#include <llvm/IR/Instructions.h>

namespace falx::cpu {

/// The shape of every value of a kernel, and the schedule that follows from its branches.
class Shapes {
public:
  /// Across the lanes and rows of a chunk.
  Shapes(llvm::Function& function, const Layout& layout);

  /// Across the chunks of a work-group, where a value is either uniform or varying.
  static Shapes across_group(llvm::Function& function) { return Shapes{function, {}, true}; }

  Shape of(const llvm::Value* value) const;
  const Schedule& schedule() const { return schedule_; }
  const Layout& layout() const { return layout_; }

private:
  Shapes(llvm::Function& function, const Layout& layout, bool across_group);

  bool sweep();
  Shape derive(const llvm::Instruction& instruction) const;
  Shape derive_phi(const llvm::PHINode& phi) const;
  std::optional<Shape> derive_source(const llvm::Instruction& instruction) const;

  Layout layout_;
  bool across_group_;
  Schedule schedule_;
  llvm::DenseMap<const llvm::Value*, Shape> shapes_;
  llvm::SmallPtrSet<Schedule::Block, 16> divergent_;
};

/// The shape of an operation with an operand that is not uniform, all but its `per_row`.
Shape derive_arithmetic(const llvm::Instruction& instruction, const Shapes& shapes);

/// Whether a sum, difference or product gives on 64-bit bases what it gives at its own width.
bool stays_exact(const llvm::Instruction& instruction, const Shapes& shapes, bool as_signed);

/// The divisor that a constant division, shift right or mask of low bits stands for; else 0.
std::uint64_t constant_divisor(const llvm::Instruction& instruction, const Shapes& shapes);

/// The low bits in which the lanes of a value with this stride differ, if its base is aligned.
unsigned lane_bits(std::int64_t stride, const Layout& layout);

/// Whether a comparison is of integers that both have a base, as a bounds check is.
bool compares_bases(const llvm::ICmpInst& compare, const Shapes& shapes);

/// Whether each work-item must carry the instruction out, even on the same operands as another.
bool runs_for_each_item(const llvm::Instruction& instruction);

}  // namespace falx::cpu
