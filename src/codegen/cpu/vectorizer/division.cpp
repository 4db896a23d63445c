#include "codegen/cpu/vectorizer/lanes.hpp"
#include "codegen/cpu/vectorizer/widen.hpp"

namespace falx::cpu {
using namespace llvm;
namespace {

/// Divides in double precision, which is exact for operands under 2^50: (a + 1/2) / b is at least
/// 1 / 2b away from every integer, and two roundings move it by less. The reciprocal of a uniform
/// divisor is taken once.
Value* divide_as_doubles(Chunk& chunk, BinaryOperator& division, Value* a, Value* b, unsigned row) {
  IRBuilderBase& builder = chunk.builder;
  const auto opcode = division.getOpcode();
  const bool is_signed = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  const auto to_double = [&](Value* value) {
    Type* type = value->getType()->getWithNewType(builder.getDoubleTy());
    return is_signed ? builder.CreateSIToFP(value, type) : builder.CreateUIToFP(value, type);
  };
  Value* dividend = to_double(a);
  Value* half = ConstantFP::get(dividend->getType(), 0.5);
  dividend =
      builder.CreateFAdd(dividend, is_signed ? builder.CreateCopySign(half, dividend) : half);
  Value* real = nullptr;
  if (Value* divisor = division.getOperand(1); chunk.shapes.of(divisor).is_uniform()) {
    Value* one = ConstantFP::get(builder.getDoubleTy(), 1);
    Value* reciprocal = builder.CreateFDiv(one, to_double(chunk.scalar(divisor, row)));
    real = builder.CreateFMul(dividend, chunk.splat(reciprocal));
  } else {
    real = builder.CreateFDiv(dividend, to_double(b));
  }
  Value* quotient = is_signed ? builder.CreateFPToSI(real, a->getType())
                              : builder.CreateFPToUI(real, a->getType());
  if (opcode == Instruction::SDiv || opcode == Instruction::UDiv) return quotient;
  return builder.CreateSub(a, builder.CreateMul(quotient, b));
}

}  // namespace

Value* widen_division(Chunk& chunk, BinaryOperator& division, unsigned row) {
  IRBuilderBase& builder = chunk.builder;
  Value* a = chunk.vector(division.getOperand(0), row);
  Value* b = chunk.vector(division.getOperand(1), row);
  const unsigned bits = division.getType()->getIntegerBitWidth();
  const auto* constant = dyn_cast<ConstantInt>(division.getOperand(1));
  // LLVM turns these into shifts and multiplications, which cannot trap in an inactive lane.
  if (constant && constant->getValue().isStrictlyPositive() &&
      (bits <= 32 || constant->getValue().isPowerOf2()))
    return builder.CreateBinOp(division.getOpcode(), a, b);
  if (bits <= 32) return divide_as_doubles(chunk, division, a, b, row);

  // Without AVX-512, only 32-bit integers convert to doubles as vectors.
  const unsigned small_bits = chunk.target.isa == Isa::avx512 ? std::min(50U, bits - 1) : 31;
  Value* mask = chunk.mask(division, row);
  Value* large = builder.CreateIsNotNull(builder.CreateLShr(builder.CreateOr(a, b), small_bits));
  Value* all_small = builder.CreateNot(chunk.any(builder.CreateLogicalAnd(mask, large)));
  const auto small = [&] {
    Type* narrow = small_bits < 32 ? chunk.widen(builder.getInt32Ty()) : a->getType();
    Value* result = divide_as_doubles(chunk, division, builder.CreateTrunc(a, narrow),
                                      builder.CreateTrunc(b, narrow), row);
    return Chunk::Results{builder.CreateZExt(result, a->getType())};
  };
  return chunk.either(all_small, small,
                      [&] { return Chunk::Results{replicate(chunk, division, row, mask)}; })[0];
}

}  // namespace falx::cpu
