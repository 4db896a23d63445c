#include "codegen/cpu/analysis/shapes.hpp"

#include "codegen/builtins.hpp"
#include "codegen/cpu/markers.hpp"

#include <llvm/IR/IntrinsicInst.h>

namespace falx::cpu {
using namespace llvm;
using codegen::Builtin;
namespace {

constexpr Shape uniform{.kind = Shape::uniform};
constexpr Shape varying_everywhere{.kind = Shape::varying, .per_row = true};

Shape counting(const Layout& layout, bool per_row) {
  if (layout.lanes == 1) return {.kind = Shape::uniform, .per_row = per_row};
  return {.kind = Shape::linear,
          .rule = Shape::Rule::id,
          .stride = 1,
          .per_row = per_row,
          .exact_signed = true,
          .exact_unsigned = true,
          .zero_bits = static_cast<std::uint8_t>(Log2_32(layout.lanes))};
}

}  // namespace

Shape meet(const Shape& a, const Shape& b) {
  if (a.kind == Shape::unknown) return b;
  if (b.kind == Shape::unknown) return a;
  Shape both{.kind = std::max(a.kind, b.kind), .per_row = a.per_row || b.per_row};
  if (both.kind == Shape::uniform || both.kind == Shape::varying) return both;
  if (a.stride != b.stride) {
    // A clamped or padded index is linear away from the edges.
    const bool one_is_uniform = a.is_uniform() || b.is_uniform();
    both.kind = one_is_uniform ? Shape::hinted : Shape::varying;
    both.stride = one_is_uniform ? a.stride + b.stride : 0;
    return both;
  }
  both.stride = a.stride;
  both.exact_signed = a.exact_signed && b.exact_signed;
  both.exact_unsigned = a.exact_unsigned && b.exact_unsigned;
  both.zero_bits = std::min(a.zero_bits, b.zero_bits);
  return both;
}

bool runs_for_each_item(const Instruction& instruction) {
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return true;
  return isa<CallInst>(instruction) && instruction.mayHaveSideEffects() &&
         !codegen::called_builtin(instruction);
}

Shapes::Shapes(Function& function, const Layout& layout) : Shapes{function, layout, false} {}

Shapes::Shapes(Function& function, const Layout& layout, bool across_group)
    : layout_{layout}, across_group_{across_group}, schedule_{function} {
  // Everything starts as uniform as it can be. Phis only lose knowledge and branches only turn
  // divergent, so this ends.
  schedule_.update(divergent_);
  while (sweep()) {
  }
}

Shape Shapes::of(const Value* value) const {
  return isa<Instruction>(value) ? shapes_.lookup(value) : uniform;
}

bool Shapes::sweep() {
  bool changed = false;
  const unsigned divergent_before = divergent_.size();
  for (const BasicBlock* block : schedule_.blocks()) {
    for (const Instruction& instruction : *block) {
      Shape shape = derive(instruction);
      shape.per_row &= layout_.rows > 1;
      changed |= std::exchange(shapes_[&instruction], shape) != shape;
    }
    const Instruction* end = block->getTerminator();
    if (end->getNumSuccessors() > 1 && !of(end).is_constant_in_chunk()) divergent_.insert(block);
  }
  if (divergent_.size() == divergent_before) return changed;
  schedule_.update(divergent_);
  return true;
}

Shape Shapes::derive(const Instruction& instruction) const {
  if (const auto* phi = dyn_cast<PHINode>(&instruction)) return derive_phi(*phi);
  if (const auto source = derive_source(instruction)) return *source;
  bool all_uniform = true;
  bool per_row = false;
  for (const Value* operand : instruction.operands()) {
    const Shape shape = of(operand);
    all_uniform &= shape.is_uniform();
    per_row |= shape.per_row;
  }
  Shape shape = uniform;
  if (!all_uniform)
    shape = across_group_ ? varying_everywhere : derive_arithmetic(instruction, *this);
  shape.per_row = per_row;
  return shape;
}

Shape Shapes::derive_phi(const PHINode& phi) const {
  Shape shape;
  for (const Value* incoming : phi.incoming_values())
    if (!isa<UndefValue>(incoming)) shape = meet(shape, of(incoming));
  shape = meet(shape, of(&phi));
  shape.rule = Shape::Rule::none;
  if (shape.kind == Shape::unknown) shape = uniform;
  if (!schedule_.merges(phi.getParent())) return shape;
  if (!shape.has_stride() || shape.stride == 0) return varying_everywhere;
  return {.kind = Shape::hinted, .stride = shape.stride, .per_row = true};
}

/// The instructions whose shape does not follow from their operands'.
std::optional<Shape> Shapes::derive_source(const Instruction& instruction) const {
  if (runs_for_each_item(instruction)) return varying_everywhere;
  const auto builtin = codegen::called_builtin(instruction);
  const bool is_id = builtin == Builtin::global_id || builtin == Builtin::local_id;
  if (across_group_) {
    // Chunks take turns, so each has its own private memory and may see another's atomic writes.
    const bool differs = is_id || builtin == Builtin::sub_group_id || instruction.isAtomic() ||
                         instruction.isVolatile() || isa<AllocaInst>(instruction);
    return differs ? std::optional{varying_everywhere} : std::nullopt;
  }
  if (is_id) {
    const unsigned axis = axis_of(instruction);
    if (axis == layout_.lane_axis) return counting(layout_, false);
    return Shape{.kind = Shape::uniform, .per_row = axis == layout_.row_axis};
  }
  if (builtin == Builtin::shuffle_32 || builtin == Builtin::shuffle_64) {
    const bool agree = of(instruction.getOperand(0)).is_constant_in_chunk() ||
                       of(instruction.getOperand(1)).is_constant_in_chunk();
    return agree ? uniform : varying_everywhere;
  }
  const auto marker = called_marker(instruction);
  if (!marker) return std::nullopt;
  return marker == Marker::lane ? counting(layout_, true) : uniform;
}

}  // namespace falx::cpu
