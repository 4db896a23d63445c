#include "codegen/limb_arithmetic.hpp"

using namespace llvm;

namespace falx::codegen {

Limbs LimbArithmetic::truncate(Limbs value, unsigned width) {
  value.resize(divideCeil(width, 64));
  if (width % 64 != 0)
    value.back() = builder_.CreateAnd(value.back(), maskTrailingOnes<std::uint64_t>(width % 64));
  return value;
}

Limbs LimbArithmetic::extend(Limbs value, unsigned width, std::size_t count, bool is_signed) {
  const unsigned spare = value.size() * 64 - width;
  if (is_signed && spare != 0)
    value.back() = builder_.CreateAShr(builder_.CreateShl(value.back(), spare), spare);
  value.resize(count, is_signed ? builder_.CreateAShr(value.back(), 63) : zero());
  return value;
}

Limbs LimbArithmetic::select(Value* condition, const Limbs& a, const Limbs& b) {
  Limbs result;
  for (const auto& [x, y] : zip(a, b)) result.push_back(builder_.CreateSelect(condition, x, y));
  return result;
}

Limbs LimbArithmetic::add(const Limbs& a, const Limbs& b) {
  Limbs sum;
  Value* carry = zero();
  for (const auto& [x, y] : zip(a, b)) {
    Value* partial = builder_.CreateAdd(x, y);
    sum.push_back(builder_.CreateAdd(partial, carry));
    Value* wrapped = builder_.CreateICmpULT(partial, x);
    wrapped = builder_.CreateOr(wrapped, builder_.CreateICmpULT(sum.back(), partial));
    carry = builder_.CreateZExt(wrapped, builder_.getInt64Ty());
  }
  return sum;
}

Limbs LimbArithmetic::negate(const Limbs& value) {
  Limbs inverted;
  for (Value* limb : value) inverted.push_back(builder_.CreateNot(limb));
  return add(inverted, extend({builder_.getInt64(1)}, 64, value.size(), false));
}

Value* LimbArithmetic::high_product(Value* a, Value* b) {
  const auto low = [&](Value* value) { return builder_.CreateAnd(value, 0xffff'ffff); };
  const auto high = [&](Value* value) { return builder_.CreateLShr(value, 32); };
  Value* a_low = low(a);
  Value* a_high = high(a);
  Value* b_low = low(b);
  Value* b_high = high(b);
  Value* carry = high(builder_.CreateMul(a_low, b_low));
  Value* first = builder_.CreateAdd(builder_.CreateMul(a_high, b_low), carry);
  Value* second = builder_.CreateMul(a_low, b_high);
  second = builder_.CreateAdd(second, low(first));
  Value* product = builder_.CreateMul(a_high, b_high);
  product = builder_.CreateAdd(product, high(first));
  return builder_.CreateAdd(product, high(second));
}

Limbs LimbArithmetic::multiply(const Limbs& a, const Limbs& b) {
  const std::size_t count = a.size();
  Limbs product(count, zero());
  for (std::size_t row = 0; row < count; ++row) {
    Limbs lows(count, zero());
    Limbs highs(count, zero());
    for (std::size_t place = row; place < count; ++place) {
      lows[place] = builder_.CreateMul(a[row], b[place - row]);
      if (place + 1 < count) highs[place + 1] = high_product(a[row], b[place - row]);
    }
    product = add(add(product, lows), highs);
  }
  return product;
}

Limbs LimbArithmetic::shift(Instruction::BinaryOps opcode, Limbs value, Value* distance) {
  const bool left = opcode == Instruction::Shl;
  Value* fill = opcode == Instruction::AShr ? builder_.CreateAShr(value.back(), 63) : zero();
  // In this order, bits always move towards the front.
  if (left) std::reverse(value.begin(), value.end());
  const auto at = [&](std::size_t index) { return index < value.size() ? value[index] : fill; };

  for (std::size_t step = 1; step < value.size(); step *= 2) {
    Value* moves = builder_.CreateIsNotNull(builder_.CreateAnd(distance, step * 64));
    for (std::size_t index = 0; index < value.size(); ++index)
      value[index] = builder_.CreateSelect(moves, at(index + step), value[index]);
  }
  const auto forward = left ? Instruction::Shl : Instruction::LShr;
  const auto backward = left ? Instruction::LShr : Instruction::Shl;
  Value* bits = builder_.CreateAnd(distance, 63);
  Value* rest = builder_.CreateXor(bits, 63);
  for (std::size_t index = 0; index < value.size(); ++index) {
    Value* incoming = builder_.CreateBinOp(backward, at(index + 1), builder_.getInt64(1));
    incoming = builder_.CreateBinOp(backward, incoming, rest);
    value[index] = builder_.CreateOr(builder_.CreateBinOp(forward, value[index], bits), incoming);
  }
  if (left) std::reverse(value.begin(), value.end());
  return value;
}

Value* LimbArithmetic::compare(CmpInst::Predicate predicate, const Limbs& a, const Limbs& b) {
  Value* result = nullptr;
  for (std::size_t index = 0; index < a.size(); ++index) {
    const bool has_sign = index + 1 == a.size();
    Value* here = builder_.CreateICmp(
        has_sign ? predicate : ICmpInst::getUnsignedPredicate(predicate), a[index], b[index]);
    result = result ? builder_.CreateSelect(builder_.CreateICmpEQ(a[index], b[index]), result, here)
                    : here;
  }
  return result;
}

/// Converts the top 64 significant bits, with the lowest one set if any below them is, so that
/// the number is rounded once.
Value* LimbArithmetic::size_to_real(const Limbs& value, Type* type) {
  Value* dropped = zero();
  for (std::size_t index = 1; index < value.size(); ++index) {
    Value* zeros =
        builder_.CreateBinaryIntrinsic(Intrinsic::ctlz, value[index], builder_.getFalse());
    Value* excess = builder_.CreateSub(builder_.getInt64(index * 64), zeros);
    dropped = builder_.CreateSelect(builder_.CreateIsNull(value[index]), dropped, excess);
  }
  const Limbs top = shift(Instruction::LShr, value, dropped);
  Value* inexact = compare(CmpInst::ICMP_NE, shift(Instruction::Shl, top, dropped), value);
  Value* rounded = builder_.CreateUIToFP(
      builder_.CreateOr(top[0], builder_.CreateZExt(inexact, builder_.getInt64Ty())), type);
  return builder_.CreateLdexp(rounded, builder_.CreateTrunc(dropped, builder_.getInt32Ty()));
}

Limbs LimbArithmetic::size_from_real(Value* real, std::size_t count) {
  Limbs value(count);
  for (int index = count - 1; index >= 0; --index) {
    Value* scaled =
        builder_.CreateLdexp(real, ConstantInt::getSigned(builder_.getInt32Ty(), -64 * index));
    value[index] = builder_.CreateFPToUI(scaled, builder_.getInt64Ty());
    Value* taken = builder_.CreateUIToFP(value[index], real->getType());
    real = builder_.CreateFSub(real, builder_.CreateLdexp(taken, builder_.getInt32(64 * index)));
  }
  return value;
}

Value* LimbArithmetic::to_real(const Limbs& value, Type* type, bool is_signed) {
  if (!is_signed) return size_to_real(value, type);
  Value* negative = builder_.CreateIsNeg(value.back());
  Value* size = size_to_real(select(negative, negate(value), value), type);
  return builder_.CreateSelect(negative, builder_.CreateFNeg(size), size);
}

Limbs LimbArithmetic::from_real(Value* real, std::size_t count) {
  const Limbs size = size_from_real(builder_.CreateUnaryIntrinsic(Intrinsic::fabs, real), count);
  Value* negative = builder_.CreateFCmpOLT(real, ConstantFP::getZero(real->getType()));
  return select(negative, negate(size), size);
}

}  // namespace falx::codegen
