#include "codegen/passes/vector_casts.hpp"

#include <llvm/IR/IRBuilder.h>

namespace falx::codegen {
using namespace llvm;
namespace {

Value* to_bits(IRBuilderBase& builder, Value* value) {
  Type* bits = builder.getIntNTy(value->getType()->getPrimitiveSizeInBits());
  const auto* vector = dyn_cast<FixedVectorType>(value->getType());
  if (!vector) return builder.CreateBitCast(value, bits);
  SmallVector<Value*> parts;
  for (std::uint64_t index = 0; index < vector->getNumElements(); ++index) {
    // An unused element may be poison, which must not spread to the others.
    Value* part = builder.CreateFreeze(builder.CreateExtractElement(value, index));
    parts.push_back(builder.CreateShl(builder.CreateZExt(to_bits(builder, part), bits),
                                      index * vector->getScalarSizeInBits()));
  }
  return builder.CreateOr(parts);
}

Value* from_bits(IRBuilderBase& builder, Value* bits, Type* type) {
  const auto* vector = dyn_cast<FixedVectorType>(type);
  if (!vector) return builder.CreateBitCast(bits, type);
  const unsigned width = vector->getScalarSizeInBits();
  Value* result = PoisonValue::get(type);
  for (std::uint64_t index = 0; index < vector->getNumElements(); ++index) {
    Value* part =
        builder.CreateTrunc(builder.CreateLShr(bits, index * width), builder.getIntNTy(width));
    result = builder.CreateInsertElement(
        result, builder.CreateBitCast(part, vector->getElementType()), index);
  }
  return result;
}

}  // namespace

void expand_vector_cast(BitCastInst& cast) {
  IRBuilder<> builder{&cast};
  cast.replaceAllUsesWith(from_bits(builder, to_bits(builder, cast.getOperand(0)), cast.getType()));
  cast.eraseFromParent();
}

}  // namespace falx::codegen
