#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/IntegerDivision.h>

using namespace llvm;

namespace falx::spirv {
namespace {

/// Each expansion serves integers of any width: legalize_integers comes later.
class Expander : Builder {
public:
  explicit Expander(IntrinsicInst& call)
      : Builder{&call}, call_{call}, type_{call.getType()}, width_{type_->getScalarSizeInBits()} {}

  /// Null for an intrinsic that stays.
  Value* expand() {
    if (auto* checked = dyn_cast<WithOverflowInst>(&call_)) {
      const auto [result, overflow] = compute_checked(*checked);
      return pair(result, overflow);
    }
    if (auto* saturating = dyn_cast<SaturatingInst>(&call_)) return saturate(*saturating);
    if (auto* extreme = dyn_cast<MinMaxIntrinsic>(&call_))
      return CreateSelect(CreateICmp(extreme->getPredicate(), arg(0), arg(1)), arg(0), arg(1));
    if (auto* order = dyn_cast<CmpIntrinsic>(&call_)) {
      Value* greater = CreateZExt(CreateICmp(order->getGTPredicate(), arg(0), arg(1)), type_);
      return CreateSelect(CreateICmp(order->getLTPredicate(), arg(0), arg(1)),
                          Constant::getAllOnesValue(type_), greater);
    }
    switch (call_.getIntrinsicID()) {
      case Intrinsic::abs: {
        Value* negative = CreateIsNeg(arg(0));
        return CreateSelect(negative, CreateNeg(arg(0)), arg(0));
      }
      case Intrinsic::fshl: return funnel_shift(true);
      case Intrinsic::fshr: return funnel_shift(false);
      case Intrinsic::bswap: return reverse_fields(8);
      case Intrinsic::bitreverse: return reverse_fields(1);
      case Intrinsic::ctpop:
      case Intrinsic::ctlz:
      case Intrinsic::cttz: return width_ == 32 || width_ == 64 ? nullptr : count_bits();
      case Intrinsic::ptrmask: {
        Value* address = CreatePtrToInt(arg(0), getInt64Ty());
        return CreatePtrAdd(arg(0), CreateSub(CreateAnd(address, arg(1)), address));
      }
      case Intrinsic::is_fpclass: return classify();
      case Intrinsic::fptosi_sat: return convert_saturating(true);
      case Intrinsic::fptoui_sat: return convert_saturating(false);
      case Intrinsic::minimum: return ordered_extreme(true);
      case Intrinsic::maximum: return ordered_extreme(false);
      case Intrinsic::canonicalize:
      case Intrinsic::arithmetic_fence:
      case Intrinsic::launder_invariant_group:
      case Intrinsic::strip_invariant_group: return arg(0);
      default: return nullptr;
    }
  }

private:
  Value* arg(unsigned index) const { return call_.getArgOperand(index); }
  Constant* number(std::uint64_t value) const { return ConstantInt::get(type_, value); }
  Value* bits_of(Value* real) {
    return CreateBitCast(real, getIntNTy(real->getType()->getScalarSizeInBits()));
  }
  Value* pair(Value* first, Value* second) {
    return CreateInsertValue(CreateInsertValue(PoisonValue::get(type_), first, 0), second, 1);
  }

  /// The wrapped result, and whether it differs from the exact one.
  std::pair<Value*, Value*> compute_checked(BinaryOpIntrinsic& operation) {
    const Instruction::BinaryOps opcode = operation.getBinaryOp();
    const bool is_signed = operation.isSigned();
    Value* a = arg(0);
    Value* b = arg(1);
    Value* result = CreateBinOp(opcode, a, b);
    if (opcode == Instruction::Mul) {
      Type* wide = a->getType()->getExtendedType();
      Value* wide_a = CreateIntCast(a, wide, is_signed);
      Value* exact = CreateMul(wide_a, CreateIntCast(b, wide, is_signed));
      return {result, CreateICmpNE(exact, CreateIntCast(result, wide, is_signed))};
    }
    const bool adds = opcode == Instruction::Add;
    if (!is_signed) return {result, adds ? CreateICmpULT(result, a) : CreateICmpULT(a, b)};
    Value* moved = adds ? CreateICmpSLT(result, a) : CreateICmpSGT(result, a);
    return {result, CreateXor(moved, CreateIsNeg(b))};
  }

  Value* saturate(SaturatingInst& operation) {
    const auto [result, overflow] = compute_checked(operation);
    Value* limit = nullptr;
    if (operation.isSigned())
      limit = CreateSelect(CreateIsNeg(result), getInt(APInt::getSignedMaxValue(width_)),
                           getInt(APInt::getSignedMinValue(width_)));
    else
      limit = operation.getBinaryOp() == Instruction::Add ? Constant::getAllOnesValue(type_)
                                                          : number(0);
    return CreateSelect(overflow, limit, result);
  }

  /// The far operand moves in two steps, as a shift by the whole width is undefined.
  Value* funnel_shift(bool left) {
    Value* distance = CreateURem(arg(2), number(width_));
    Value* rest = CreateSub(number(width_ - 1), distance);
    Value* high = left ? CreateShl(arg(0), distance) : CreateShl(CreateShl(arg(0), 1), rest);
    Value* low = left ? CreateLShr(CreateLShr(arg(1), 1), rest) : CreateLShr(arg(1), distance);
    return CreateOr(high, low);
  }

  Value* reverse_fields(unsigned field) {
    SmallVector<Value*> parts;
    for (unsigned start = 0; start < width_; start += field) {
      Value* part = CreateAnd(CreateLShr(arg(0), start), APInt::getLowBitsSet(width_, field));
      parts.push_back(CreateShl(part, width_ - field - start));
    }
    return CreateOr(parts);
  }

  /// Counts in 64-bit words. A count of zeros goes on for as long as the words are zero.
  Value* count_bits() {
    const Intrinsic::ID id = call_.getIntrinsicID();
    const unsigned words = divideCeil(width_, 64);
    Value* padded = CreateZExt(arg(0), getIntNTy(words * 64));
    if (id == Intrinsic::cttz) padded = CreateOr(padded, APInt::getBitsSetFrom(words * 64, width_));
    Value* count = getInt64(0);
    for (std::uint64_t step = 0; step < words; ++step) {
      const std::uint64_t index = id == Intrinsic::cttz ? words - 1 - step : step;
      Value* word = CreateTrunc(CreateLShr(padded, index * 64), getInt64Ty());
      if (id == Intrinsic::ctpop) {
        count = CreateAdd(count, CreateUnaryIntrinsic(id, word));
        continue;
      }
      count = CreateSelect(CreateIsNull(word), count, getInt64(0));
      count = CreateAdd(count, CreateBinaryIntrinsic(id, word, getFalse()));
    }
    if (id == Intrinsic::ctlz) count = CreateSub(count, getInt64(words * 64 - width_));
    return CreateZExtOrTrunc(count, type_);
  }

  /// Each class of floats is a range of bit patterns.
  Value* classify() {
    const fltSemantics& format = arg(0)->getType()->getFltSemantics();
    const APInt infinity = APFloat::getInf(format).bitcastToAPInt();
    const APInt normal = APFloat::getSmallestNormalized(format).bitcastToAPInt();
    const APInt quiet = APFloat::getQNaN(format).bitcastToAPInt();
    const APInt sign = APInt::getSignMask(infinity.getBitWidth());
    const APInt zero = APInt::getZero(infinity.getBitWidth());
    const struct {
      FPClassTest positive, negative;
      APInt first, end;
    } classes[] = {
        {fcPosZero, fcNegZero, zero, zero + 1},
        {fcPosSubnormal, fcNegSubnormal, zero + 1, normal},
        {fcPosNormal, fcNegNormal, normal, infinity},
        {fcPosInf, fcNegInf, infinity, infinity + 1},
        {fcSNan, fcSNan, infinity + 1, quiet},
        {fcQNan, fcQNan, quiet, sign},
    };
    const std::uint64_t wanted = cast<ConstantInt>(arg(1))->getZExtValue();
    Value* bits = bits_of(arg(0));
    Value* matches = getFalse();
    const auto accept = [&](const APInt& first, const APInt& count) {
      matches = CreateOr(CreateICmpULT(CreateSub(bits, getInt(first)), getInt(count)), matches);
    };
    for (const auto& [positive, negative, first, end] : classes) {
      if (wanted & positive) accept(first, end - first);
      if (wanted & negative) accept(first | sign, end - first);
    }
    return matches;
  }

  Value* convert_saturating(bool is_signed) {
    const APInt lowest = is_signed ? APInt::getSignedMinValue(width_) : APInt::getZero(width_);
    const APInt highest = ~lowest;
    Type* real = arg(0)->getType();
    Value* result = is_signed ? CreateFPToSI(arg(0), type_) : CreateFPToUI(arg(0), type_);
    result = CreateSelect(CreateFCmpOLE(arg(0), CreateSIToFP(getInt(lowest), real)), getInt(lowest),
                          result);
    result = CreateSelect(CreateFCmpOGE(arg(0), CreateUIToFP(getInt(highest), real)),
                          getInt(highest), result);
    return CreateSelect(CreateFCmpUNO(arg(0), arg(0)), number(0), result);
  }

  /// Unlike fmin and fmax, these pass a NaN on and put -0 below +0.
  Value* ordered_extreme(bool minimum) {
    Value* first = minimum ? CreateFCmpOLT(arg(0), arg(1)) : CreateFCmpOGT(arg(0), arg(1));
    Value* sign = minimum ? CreateIsNeg(bits_of(arg(0))) : CreateIsNotNeg(bits_of(arg(0)));
    first = CreateSelect(CreateFCmpOEQ(arg(0), arg(1)), sign, first);
    first = CreateOr(first, CreateFCmpUNO(arg(0), arg(0)));
    return CreateSelect(first, arg(0), arg(1));
  }

  IntrinsicInst& call_;
  Type* type_;
  unsigned width_;
};

}  // namespace

Error expand_intrinsics(codegen::Kernel& kernel) {
  // First, since the expansion of a division counts leading zeros.
  for (BinaryOperator* operation : all_of_class<BinaryOperator>(*kernel.module)) {
    if (!operation->isIntDivRem() || operation->getType()->getIntegerBitWidth() <= 64) continue;
    const Instruction::BinaryOps opcode = operation->getOpcode();
    if (opcode == Instruction::UDiv || opcode == Instruction::SDiv)
      expandDivision(operation);
    else
      expandRemainder(operation);
  }
  for (IntrinsicInst* call : all_of_class<IntrinsicInst>(*kernel.module))
    if (Value* expanded = Expander{*call}.expand()) replace(*call, expanded);
  return Error::success();
}

}  // namespace falx::spirv
