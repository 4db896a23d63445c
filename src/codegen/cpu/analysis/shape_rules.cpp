// Which operations keep a value linear. vectorizer/bases.cpp emits the base for each rule.
#include "codegen/cpu/analysis/shapes.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

namespace falx::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

using Rule = Shape::Rule;

constexpr Shape varying{.kind = Shape::varying};

/// Keeps a whole vector's span far from overflowing 64 bits.
constexpr std::int64_t max_stride = std::int64_t{1} << 40;

bool has_integer_lanes(const Type* type) {
  return type->isPointerTy() || (type->isIntegerTy() && type->getIntegerBitWidth() > 1 &&
                                 type->getIntegerBitWidth() <= 64);
}

class Rules {
public:
  Rules(const Instruction& instruction, const Shapes& shapes)
      : at_{instruction}, shapes_{shapes}, data_{instruction.getDataLayout()} {}

  Shape derive() const {
    if (const auto* compare = dyn_cast<ICmpInst>(&at_)) return comparison(*compare);
    if (!has_integer_lanes(at_.getType())) return varying;
    Shape shape = by_opcode();
    if (!shape.has_stride() || std::abs(shape.stride) > max_stride) return varying;
    if (shape.kind == Shape::hinted)
      return shape.stride ? Shape{.kind = Shape::hinted, .stride = shape.stride} : varying;
    if (shape.kind == Shape::linear && shape.stride == 0)
      return {.kind = Shape::uniform, .rule = shape.rule};
    if (shape.exact_signed != shape.exact_unsigned && isKnownNonNegative(&at_, {data_, &at_}))
      shape.exact_signed = shape.exact_unsigned = true;
    return shape;
  }

private:
  Shape by_opcode() const {
    switch (at_.getOpcode()) {
      case Instruction::Add: return sum(Rule::sum);
      case Instruction::Sub: return sum(Rule::difference);
      case Instruction::Or:
        return cast<PossiblyDisjointInst>(at_).isDisjoint() ? sum(Rule::sum) : bitwise();
      case Instruction::And:
      case Instruction::Xor: return bitwise();
      case Instruction::Mul:
      case Instruction::Shl: return product();
      case Instruction::UDiv:
      case Instruction::SDiv:
      case Instruction::LShr:
      case Instruction::AShr: return quotient();
      case Instruction::URem:
      case Instruction::SRem: return remainder();
      case Instruction::SExt:
      case Instruction::ZExt: return extension();
      case Instruction::Trunc:
      case Instruction::Freeze:
      case Instruction::PtrToInt: return same();
      case Instruction::IntToPtr:
        return at_.getOperand(0)->getType()->isIntegerTy(64) ? same() : varying;
      case Instruction::GetElementPtr: return address();
      case Instruction::Select: return choice();
      case Instruction::Call: return clamp();
      default: return varying;
    }
  }

  /// An operand's shape, with what LLVM knows of a uniform one's low bits.
  Shape operand(unsigned index) const {
    const Value* value = at_.getOperand(index);
    Shape shape = shapes_.of(value);
    if (!shape.is_uniform()) return shape;
    shape = {.kind = Shape::uniform};
    if (value->getType()->isIntegerTy())
      shape.zero_bits = computeKnownBits(value, data_).countMinTrailingZeros();
    return shape;
  }

  /// Whether the lanes differ only in bits below `bits`, with no carry out of them.
  bool confined_below(const Shape& shape, unsigned bits) const {
    if (shape.kind != Shape::linear || shape.stride <= 0) return false;
    const unsigned below_sign = data_.getTypeSizeInBits(at_.getOperand(0)->getType()) - 1;
    return lane_bits(shape.stride, shapes_.layout()) <=
           std::min<unsigned>({bits, shape.zero_bits, below_sign});
  }

  static Shape guarded(const Shape& from, Rule rule, std::int64_t stride) {
    return {.kind = std::max(from.kind, Shape::guarded),
            .rule = rule,
            .stride = stride,
            .exact_signed = true};
  }

  /// A uniform operand can be extended either way, but there is only one base.
  void inherit_exactness(Shape& result) const {
    result.exact_signed = stays_exact(at_, shapes_, true);
    result.exact_unsigned = !result.exact_signed && stays_exact(at_, shapes_, false);
  }

  Shape sum(Rule rule) const {
    const Shape a = operand(0);
    const Shape b = operand(1);
    Shape result{.kind = std::max(a.kind, b.kind),
                 .rule = rule,
                 .stride = rule == Rule::sum ? a.stride + b.stride : a.stride - b.stride,
                 .zero_bits = std::min(a.zero_bits, b.zero_bits)};
    inherit_exactness(result);
    return result;
  }

  Shape product() const {
    const Shape a = operand(0);
    const Shape b = operand(1);
    const bool is_shift = at_.getOpcode() == Instruction::Shl;
    Shape result{.kind = std::max(a.kind, b.kind), .rule = Rule::product};
    if (const auto* constant = dyn_cast<ConstantInt>(at_.getOperand(1))) {
      if (is_shift && constant->uge(at_.getType()->getIntegerBitWidth() - 1)) return varying;
      const std::int64_t factor =
          is_shift ? std::int64_t{1} << constant->getZExtValue() : constant->getSExtValue();
      if (MulOverflow(a.stride, factor, result.stride) || factor == 0) return varying;
      result.zero_bits = std::min(63, a.zero_bits + countr_zero<std::uint64_t>(factor));
      inherit_exactness(result);
      result.exact_unsigned &= factor > 0;
      return result;
    }
    // The row of `id / width` times a pitch.
    if (is_shift || a.stride != 0 || b.stride != 0) return varying;
    inherit_exactness(result);
    return result;
  }

  Shape quotient() const {
    const Shape a = operand(0);
    if (!operand(1).is_uniform()) return varying;
    const std::uint64_t divisor = constant_divisor(at_, shapes_);
    if (divisor == 0)
      return isa<Constant>(at_.getOperand(1)) ? varying : guarded(a, Rule::quotient, 0);
    if (at_.isShift() && confined_below(a, Log2_64(divisor)))
      return {.kind = Shape::uniform, .rule = Rule::first_lane};
    const auto signed_divisor = static_cast<std::int64_t>(divisor);
    if (a.stride % signed_divisor == 0)
      return guarded(a, Rule::quotient, a.stride / signed_divisor);
    return fits_in(a, divisor) ? guarded(a, Rule::quotient, 0) : varying;
  }

  Shape remainder() const {
    const Shape a = operand(0);
    if (!operand(1).is_uniform()) return varying;
    const bool plausible =
        !isa<Constant>(at_.getOperand(1)) || fits_in(a, constant_divisor(at_, shapes_));
    return plausible ? guarded(a, Rule::remainder, a.stride) : varying;
  }

  /// Whether a vector of this shape often lies between two multiples of `period`.
  bool fits_in(const Shape& shape, std::uint64_t period) const {
    const std::uint64_t span = std::abs(shape.stride) * shapes_.layout().lanes;
    return period != 0 && (span == period || 2 * span <= period);
  }

  Shape bitwise() const {
    const unsigned moving = operand(0).is_uniform() ? 1 : 0;
    const Shape a = operand(moving);
    const Shape other = operand(1 - moving);
    const Value* other_value = at_.getOperand(1 - moving);
    if (!other.is_uniform() || !a.has_stride()) return varying;
    const unsigned bits = lane_bits(a.stride, shapes_.layout());
    const bool is_and = at_.getOpcode() == Instruction::And;
    const Shape kept{.kind = Shape::linear,
                     .rule = Rule::first_lane,
                     .stride = a.stride,
                     .exact_signed = true,
                     .zero_bits = static_cast<std::uint8_t>(is_and ? a.zero_bits : bits)};

    if (match(&at_, m_Not(m_Value())))
      return {.kind = a.kind, .rule = Rule::first_lane, .stride = -a.stride};
    if (confined_below(a, other.zero_bits))
      return is_and ? Shape{.kind = Shape::uniform, .rule = Rule::first_lane} : kept;
    if (!is_and) {
      // The partner in a sorting network or an FFT: whole vectors swap at the larger distances.
      const bool plausible = !isa<Constant>(other_value) && confined_below(a, bits);
      return plausible ? guarded(a, Rule::low_bits_kept, a.stride) : varying;
    }
    if (const std::uint64_t period = constant_divisor(at_, shapes_)) {
      if (confined_below(a, Log2_64(period))) return kept;
      return fits_in(a, period) ? guarded(a, Rule::remainder, a.stride) : varying;
    }
    if (isa<Constant>(other_value))
      return other.zero_bits >= bits ? guarded(a, Rule::high_bits, 0) : varying;
    const bool is_low_mask = match(other_value, m_CombineOr(m_Add(m_Value(), m_AllOnes()),
                                                            m_Not(m_Shl(m_AllOnes(), m_Value()))));
    if (!confined_below(a, bits)) return varying;
    return is_low_mask ? guarded(a, Rule::low_bits_kept, a.stride) : guarded(a, Rule::high_bits, 0);
  }

  Shape extension() const {
    Shape shape = operand(0);
    const bool is_signed = isa<SExtInst>(at_);
    const bool either = !is_signed && at_.hasNonNeg();
    if (!shape.is_exact(is_signed) && !(either && shape.exact_signed))
      shape.kind = std::max(shape.kind, Shape::guarded);
    shape.rule = Rule::extension;
    shape.exact_signed = true;
    shape.exact_unsigned = !is_signed;
    shape.zero_bits =
        std::min<unsigned>(shape.zero_bits, at_.getOperand(0)->getType()->getIntegerBitWidth());
    return shape;
  }

  Shape same() const {
    Shape shape = operand(0);
    shape.rule = Rule::same;
    const auto* truncation = dyn_cast<TruncInst>(&at_);
    // The base of a 64-bit value is the value itself.
    const bool from_wide = at_.getOperand(0)->getType()->isIntegerTy(64);
    shape.exact_signed =
        truncation && truncation->hasNoSignedWrap() && (from_wide || shape.exact_signed);
    shape.exact_unsigned =
        truncation && truncation->hasNoUnsignedWrap() && (from_wide || shape.exact_unsigned);
    return shape;
  }

  Shape address() const {
    Shape result{.kind = operand(0).kind, .rule = Rule::address, .stride = operand(0).stride};
    for (auto step = gep_type_begin(at_); step != gep_type_end(at_); ++step) {
      const Shape index = shapes_.of(step.getOperand());
      if (index.is_uniform()) continue;
      const bool extends_freely =
          index.exact_signed || step.getOperand()->getType()->isIntegerTy(64);
      result.kind =
          std::max({result.kind, index.kind, extends_freely ? Shape::linear : Shape::guarded});
      std::int64_t bytes = 0;
      if (MulOverflow<std::int64_t>(index.stride, step.getSequentialElementStride(data_), bytes))
        return varying;
      result.stride += bytes;
    }
    return result;
  }

  Shape choice() const {
    Shape shape = meet(operand(1), operand(2));
    shape.rule = Rule::choice;
    if (!operand(0).is_uniform()) shape.kind = std::max(shape.kind, Shape::hinted);
    return shape;
  }

  Shape clamp() const {
    if (match(&at_, m_Intrinsic<Intrinsic::abs>())) {
      const Shape a = operand(0);
      return {.kind = std::max(a.kind, Shape::hinted), .stride = a.stride};
    }
    if (match(&at_, m_Intrinsic<Intrinsic::usub_sat>()) && operand(1).is_uniform())
      return guarded(operand(0), Rule::lowered, operand(0).stride);
    if (!isa<MinMaxIntrinsic>(at_) || operand(0).is_uniform() == operand(1).is_uniform())
      return varying;
    const Shape moving = operand(operand(0).is_uniform() ? 1 : 0);
    Shape shape = guarded(moving, Rule::clamp, moving.stride);
    shape.exact_signed = cast<MinMaxIntrinsic>(at_).isSigned();
    shape.exact_unsigned = !shape.exact_signed;
    return shape;
  }

  /// `lid < 64` is the same in all lanes of a vector of 32.
  Shape comparison(const ICmpInst& compare) const {
    if (!compare.isRelational() || !operand(1).is_uniform()) return varying;
    const auto predicate = compare.getSignedPredicate();
    unsigned bound_bits = operand(1).zero_bits;
    if (predicate == CmpInst::ICMP_SGT || predicate == CmpInst::ICMP_SLE) {
      const auto* bound = dyn_cast<ConstantInt>(compare.getOperand(1));
      bound_bits = bound ? bound->getValue().countr_one() : 0;
    }
    if (!confined_below(operand(0), bound_bits)) return varying;
    return {.kind = Shape::uniform, .rule = Rule::first_lane};
  }

  const Instruction& at_;
  const Shapes& shapes_;
  const DataLayout& data_;
};

}  // namespace

unsigned lane_bits(std::int64_t stride, const Layout& layout) {
  return bit_width(static_cast<std::uint64_t>(std::abs(stride)) * (layout.lanes - 1));
}

bool stays_exact(const Instruction& instruction, const Shapes& shapes, bool as_signed) {
  const bool cannot_wrap =
      instruction.getOpcode() == Instruction::Or ||
      (as_signed ? instruction.hasNoSignedWrap() : instruction.hasNoUnsignedWrap());
  return cannot_wrap && all_of(instruction.operands(), [&](const Value* operand) {
           const Shape shape = shapes.of(operand);
           return shape.is_uniform() || shape.is_exact(as_signed);
         });
}

std::uint64_t constant_divisor(const Instruction& instruction, const Shapes& shapes) {
  const auto* constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
  if (!constant || constant->isNegative()) return 0;
  std::uint64_t value = constant->getZExtValue();
  if (instruction.isShift()) return value < 62 ? std::uint64_t{1} << value : 0;
  if (instruction.getOpcode() != Instruction::And) return value;
  // LLVM drops from a mask the low bits that it knows to be 0.
  const Shape shape = shapes.of(instruction.getOperand(0));
  const int unused = std::min({int{shape.zero_bits}, countr_zero<std::uint64_t>(shape.stride), 62});
  value |= maskTrailingOnes<std::uint64_t>(unused);
  return isMask_64(value) && value < (std::uint64_t{1} << 62) ? value + 1 : 0;
}

bool compares_bases(const ICmpInst& compare, const Shapes& shapes) {
  return all_of(compare.operands(), [&](const Value* operand) {
    return operand->getType()->isIntegerTy() && has_integer_lanes(operand->getType()) &&
           shapes.of(operand).has_base();
  });
}

Shape derive_arithmetic(const Instruction& instruction, const Shapes& shapes) {
  return Rules{instruction, shapes}.derive();
}

}  // namespace falx::cpu
