#include "codegen/cpu/vectorizer/bases.hpp"

#include "codegen/cpu/markers.hpp"
#include "codegen/cpu/vectorizer/widen.hpp"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

namespace falx::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

using Rule = Shape::Rule;

/// `a && b`, without the noise where one is plainly true.
Value* both(Chunk& chunk, Value* a, Value* b) {
  if (match(a, m_One())) return b;
  return match(b, m_One()) ? a : chunk.builder.CreateAnd(a, b);
}

Value* last_lane(Chunk& chunk, Value* first, std::int64_t stride) {
  return chunk.builder.CreateAdd(first, chunk.builder.getInt64(stride * (chunk.layout.lanes - 1)));
}

class BaseEmitter {
public:
  BaseEmitter(Chunk& chunk, Instruction& instruction, unsigned row)
      : chunk_{chunk},
        builder_{chunk.builder},
        at_{instruction},
        row_{row},
        shape_{chunk.shapes.of(&instruction)},
        guard_{builder_.getTrue()} {}

  Forms emit() {
    for (Value* operand : at_.operands()) require(chunk_.guard(operand, row_));
    Value* base = by_rule();
    if (shape_.is_uniform() && at_.getType()->isIntegerTy())
      base = builder_.CreateTrunc(base, at_.getType());
    return {.scalar = base, .guard = guard_};
  }

private:
  Value* by_rule() {
    switch (shape_.rule) {
      case Rule::id: return id();
      case Rule::sum: return arithmetic(Instruction::Add);
      case Rule::difference: return arithmetic(Instruction::Sub);
      case Rule::product: return arithmetic(cast<BinaryOperator>(at_).getOpcode());
      case Rule::address: return address();
      case Rule::same: return same();
      case Rule::extension: return extended(at_.getOperand(0), extends_signed());
      case Rule::quotient: return quotient();
      case Rule::remainder: return remainder();
      case Rule::high_bits: return high_bits();
      case Rule::low_bits_kept: return low_bits_kept();
      case Rule::first_lane: return first_lane();
      case Rule::clamp: return clamp();
      case Rule::lowered: return lowered();
      case Rule::choice:
        return builder_.CreateSelect(chunk_.scalar(at_.getOperand(0), row_), base(1), base(2));
      case Rule::none: break;
    }
    llvm_unreachable("a linear value has a rule");
  }

  void require(Value* condition) { guard_ = both(chunk_, guard_, condition); }
  Value* base(unsigned index, bool as_signed = true) {
    return chunk_.base(at_.getOperand(index), row_, as_signed);
  }
  Shape operand(unsigned index) const { return chunk_.shapes.of(at_.getOperand(index)); }
  /// Of a commutative operation on one uniform and one linear value, the linear one.
  unsigned moving() const { return operand(0).is_uniform() ? 1 : 0; }

  Value* id() {
    if (called_marker(at_)) return builder_.getInt64(std::uint64_t{row_} * chunk_.layout.lanes);
    return builder_.Insert(at_.clone());
  }

  Value* arithmetic(Instruction::BinaryOps opcode) {
    const bool as_signed = stays_exact(at_, chunk_.shapes, true);
    return builder_.CreateBinOp(opcode, base(0, as_signed), base(1, as_signed));
  }

  bool extends_signed() const {
    return isa<SExtInst>(at_) || (at_.hasNonNeg() && operand(0).exact_signed);
  }

  Value* extended(Value* value, bool as_signed) {
    if (chunk_.shapes.of(value).is_uniform() || value->getType()->isIntegerTy(64))
      return chunk_.base(value, row_, as_signed);
    const Span span = span_of(chunk_, value, row_, as_signed);
    require(span.valid);
    return span.first;
  }

  Value* address() {
    SmallVector<Value*> indices;
    for (auto step = gep_type_begin(at_); step != gep_type_end(at_); ++step)
      indices.push_back(step.isStruct() ? step.getOperand() : extended(step.getOperand(), true));
    return builder_.CreateGEP(cast<GetElementPtrInst>(at_).getSourceElementType(), base(0),
                              indices);
  }

  Value* same() {
    if (isa<FreezeInst>(at_)) return builder_.CreateFreeze(base(0));
    return builder_.CreateBitOrPointerCast(
        base(0), at_.getType()->isPointerTy() ? at_.getType() : builder_.getInt64Ty());
  }

  /// On values that are not negative, the signed and unsigned operations agree.
  Span natural_operand() {
    const Span span = span_of(chunk_, at_.getOperand(0), row_, true);
    require(span.valid);
    require(builder_.CreateIsNotNeg(builder_.CreateOr(span.first, span.last)));
    return span;
  }

  Value* positive_divisor() {
    if (const std::uint64_t constant = constant_divisor(at_, chunk_.shapes))
      return builder_.getInt64(constant);
    Value* divisor = base(1);
    if (at_.isShift())
      divisor = builder_.CreateShl(builder_.getInt64(1), builder_.CreateAnd(divisor, 63));
    divisor = builder_.CreateFreeze(divisor);
    Value* positive = builder_.CreateICmpSGT(divisor, builder_.getInt64(0));
    require(positive);
    return builder_.CreateSelect(positive, divisor, builder_.getInt64(1));
  }

  /// The remainder of `first`, provided that the last lane lies in the same period.
  Value* within_period(Value* first, Value* divisor) {
    Value* rest = builder_.CreateURem(first, divisor);
    require(builder_.CreateICmpULT(last_lane(chunk_, rest, operand(0).stride), divisor));
    return rest;
  }

  Value* quotient() {
    Value* first = natural_operand().first;
    Value* divisor = positive_divisor();
    if (shape_.stride == 0) within_period(first, divisor);
    return builder_.CreateUDiv(first, divisor);
  }

  Value* remainder() {
    Value* first = at_.getOpcode() == Instruction::And ? base(0) : natural_operand().first;
    return within_period(first, positive_divisor());
  }

  Value* high_bits() {
    Value* first = base(moving());
    Value* mask = base(1 - moving());
    Value* differing =
        builder_.CreateXor(first, last_lane(chunk_, first, operand(moving()).stride));
    require(builder_.CreateICmpULT(differing, builder_.CreateAnd(mask, builder_.CreateNeg(mask))));
    return first_lane();
  }

  Value* low_bits_kept() {
    const auto low = maskTrailingOnes<std::uint64_t>(lane_bits(shape_.stride, chunk_.layout));
    const std::uint64_t neutral = at_.getOpcode() == Instruction::And ? low : 0;
    require(builder_.CreateICmpEQ(builder_.CreateAnd(base(1 - moving()), low),
                                  builder_.getInt64(neutral)));
    return first_lane();
  }

  Value* first_lane() {
    Instruction* copy = at_.clone();
    copy->dropPoisonGeneratingAnnotations();
    for (Use& use : copy->operands())
      use = builder_.CreateTrunc(chunk_.scalar(use, row_), use->getType());
    return builder_.CreateSExt(builder_.Insert(copy), builder_.getInt64Ty());
  }

  Value* lowered() {
    const Span span = natural_operand();
    Value* amount = base(1, false);
    require(builder_.CreateICmpUGE(span.first, amount));
    require(builder_.CreateICmpUGE(span.last, amount));
    return builder_.CreateSub(span.first, amount);
  }

  Value* clamp() {
    const auto& limit = cast<MinMaxIntrinsic>(at_);
    const Span span = span_of(chunk_, at_.getOperand(moving()), row_, limit.isSigned());
    Value* bound = base(1 - moving(), limit.isSigned());
    const auto within = CmpInst::getNonStrictPredicate(limit.getPredicate());
    require(span.valid);
    require(builder_.CreateIsNotNeg(builder_.CreateOr(span.first, span.last)));
    require(builder_.CreateICmp(within, span.first, bound));
    require(builder_.CreateICmp(within, span.last, bound));
    return span.first;
  }

  Chunk& chunk_;
  IRBuilderBase& builder_;
  Instruction& at_;
  unsigned row_;
  Shape shape_;
  Value* guard_;
};

/// Decides a comparison of linear integers from their first and last lanes.
Value* compare_ends(Chunk& chunk, ICmpInst& compare, bool expected, unsigned row) {
  IRBuilderBase& builder = chunk.builder;
  const CmpInst::Predicate predicate =
      expected ? compare.getPredicate() : compare.getInversePredicate();
  const bool as_signed = !CmpInst::isUnsigned(predicate);
  const Span a = span_of(chunk, compare.getOperand(0), row, as_signed);
  const Span b = span_of(chunk, compare.getOperand(1), row, as_signed);
  const auto at_both_ends = [&](CmpInst::Predicate test) {
    return builder.CreateAnd(builder.CreateICmp(test, a.first, b.first),
                             builder.CreateICmp(test, a.last, b.last));
  };
  Value* holds = predicate == CmpInst::ICMP_NE ? builder.CreateOr(at_both_ends(CmpInst::ICMP_SLT),
                                                                  at_both_ends(CmpInst::ICMP_SGT))
                                               : at_both_ends(predicate);
  for (Value* operand : compare.operands()) holds = both(chunk, holds, chunk.guard(operand, row));
  // An inactive first lane may be negative where the active ones are not.
  for (const Span& span : {a, b})
    if (!as_signed && span.first != span.last)
      holds = both(chunk, holds, builder.CreateIsNotNeg(builder.CreateOr(span.first, span.last)));
  return both(chunk, holds, both(chunk, a.valid, b.valid));
}

}  // namespace

Forms emit_base(Chunk& chunk, Instruction& instruction, unsigned row) {
  return BaseEmitter{chunk, instruction, row}.emit();
}

Span span_from(Chunk& chunk, Value* first_lane, std::int64_t stride, bool as_signed) {
  IRBuilderBase& builder = chunk.builder;
  Value* first = builder.CreateIntCast(first_lane, builder.getInt64Ty(), as_signed);
  if (stride == 0) return {first, first, builder.getTrue()};
  Value* last = last_lane(chunk, first, stride);
  Type* type = first_lane->getType();
  if (type->isIntegerTy(64))
    return {first, last, builder.CreateIsNotNeg(builder.CreateXor(first, last))};
  Value* wrapped =
      builder.CreateIntCast(builder.CreateTrunc(last, type), last->getType(), as_signed);
  return {first, last, builder.CreateICmpEQ(wrapped, last)};
}

Span span_of(Chunk& chunk, Value* value, unsigned row, bool as_signed) {
  const Shape shape = chunk.shapes.of(value);
  Value* base = chunk.scalar(value, row);
  const unsigned bits = value->getType()->getIntegerBitWidth();
  // An aligned vector crosses no power of two.
  if (shape.kind == Shape::linear && shape.stride > 0 &&
      lane_bits(shape.stride, chunk.layout) <= std::min<unsigned>(shape.zero_bits, bits - 1)) {
    Span span = span_from(chunk, chunk.builder.CreateTrunc(base, value->getType()), shape.stride,
                          as_signed);
    if (shape.is_exact(as_signed)) span = {base, last_lane(chunk, base, shape.stride), nullptr};
    span.valid = chunk.builder.getTrue();
    return span;
  }
  if (shape.is_uniform() || !shape.is_exact(as_signed) || value->getType()->isIntegerTy(64))
    return span_from(chunk, chunk.builder.CreateTrunc(base, value->getType()), shape.stride,
                     as_signed);
  return {base, last_lane(chunk, base, shape.stride), chunk.builder.getTrue()};
}

Value* compare_by_count(Chunk& chunk, ICmpInst& compare, unsigned row) {
  if (!compares_bases(compare, chunk.shapes)) return nullptr;
  IRBuilderBase& builder = chunk.builder;
  Value* id = compare.getOperand(0);
  Value* bound = compare.getOperand(1);
  CmpInst::Predicate predicate = compare.getPredicate();
  if (chunk.shapes.of(id).is_uniform()) {
    std::swap(id, bound);
    predicate = compare.getSwappedPredicate();
  }
  if (chunk.shapes.of(id).stride != 1 || !chunk.shapes.of(bound).is_uniform()) return nullptr;
  const bool is_wide = id->getType()->isIntegerTy(64);
  if (!is_wide && !chunk.target.has_mask_registers()) return nullptr;

  const bool as_signed = !CmpInst::isUnsigned(predicate);
  const Span span = span_of(chunk, id, row, as_signed);
  Value* limit = chunk.base(bound, row, as_signed);
  // The lanes below `limit`, or up to it.
  const auto below = [&](bool inclusive) -> Value* {
    const bool in_order = as_signed || !is_wide;
    const auto reaches = inclusive ? CmpInst::ICMP_SGE : CmpInst::ICMP_SGT;
    Value* some = builder.CreateICmp(in_order ? reaches : ICmpInst::getUnsignedPredicate(reaches),
                                     limit, span.first);
    Value* count =
        builder.CreateBinaryIntrinsic(Intrinsic::umin, builder.CreateSub(limit, span.first),
                                      builder.getInt64(chunk.layout.lanes - inclusive));
    count = builder.CreateSelect(some, builder.CreateAdd(count, builder.getInt64(inclusive)),
                                 builder.getInt64(0));
    return chunk.first_lanes(count);
  };
  const auto counted = [&]() -> Chunk::Results {
    Value* mask = nullptr;
    if (compare.isEquality()) {
      mask = builder.CreateXor(below(true), below(false));
    } else {
      mask = below(ICmpInst::isLE(predicate) || ICmpInst::isGT(predicate));
    }
    const bool inverted =
        predicate == CmpInst::ICMP_NE || ICmpInst::isGT(predicate) || ICmpInst::isGE(predicate);
    return {inverted ? builder.CreateNot(mask) : mask};
  };
  const auto lane_by_lane = [&]() -> Chunk::Results {
    Value* ids = chunk.vector(id, row);
    return {builder.CreateICmp(predicate, ids, chunk.vector(bound, row))};
  };
  Value* valid = both(chunk, span.valid, chunk.guard(id, row));
  // A branch costs more than a few 32-bit comparisons.
  if (!is_wide && !isa<Constant>(valid)) return nullptr;
  return chunk.either(valid, counted, lane_by_lane)[0];
}

Value* holds_in_all_lanes(Chunk& chunk, Value* condition, bool expected, unsigned row) {
  IRBuilderBase& builder = chunk.builder;
  if (chunk.shapes.of(condition).is_uniform())
    return builder.CreateICmpEQ(builder.CreateFreeze(chunk.scalar(condition, row)),
                                builder.getInt1(expected));
  Value* a = nullptr;
  Value* b = nullptr;
  if (match(condition, m_Not(m_Value(a)))) return holds_in_all_lanes(chunk, a, !expected, row);
  if (expected ? match(condition, m_LogicalAnd(m_Value(a), m_Value(b)))
               : match(condition, m_LogicalOr(m_Value(a), m_Value(b)))) {
    Value* first = holds_in_all_lanes(chunk, a, expected, row);
    return builder.CreateAnd(first, holds_in_all_lanes(chunk, b, expected, row));
  }
  if (auto* compare = dyn_cast<ICmpInst>(condition);
      compare && compares_bases(*compare, chunk.shapes))
    return builder.CreateFreeze(compare_ends(chunk, *compare, expected, row));
  Value* lanes = builder.CreateFreeze(chunk.vector(condition, row));
  return chunk.all(expected ? lanes : builder.CreateNot(lanes));
}

}  // namespace falx::cpu
