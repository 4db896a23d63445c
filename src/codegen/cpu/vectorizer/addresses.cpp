#include "codegen/cpu/vectorizer/addresses.hpp"

#include "codegen/cpu/vectorizer/bases.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Operator.h>

namespace falx::cpu {
using namespace llvm;

Addresses Addresses::of(Chunk& chunk, Value* pointer, std::int64_t offset, unsigned row) {
  IRBuilderBase& builder = chunk.builder;
  const DataLayout& data = builder.GetInsertBlock()->getDataLayout();
  const Shape shape = chunk.shapes.of(pointer);
  if (shape.kind == Shape::linear && isInt<32>(shape.stride * chunk.layout.lanes))
    return {builder.CreatePtrAdd(chunk.base(pointer, row), builder.getInt64(offset)),
            chunk.steps(builder.getInt32Ty(), shape.stride), 1, true, shape.stride};

  SmallMapVector<Value*, APInt, 4> terms;
  APInt constant{64, static_cast<std::uint64_t>(offset)};
  Value* root = pointer;
  while (!chunk.shapes.of(root).is_uniform() && isa<GEPOperator>(root)) {
    cast<GEPOperator>(root)->collectOffset(data, 64, terms, constant);
    root = cast<GEPOperator>(root)->getPointerOperand();
  }
  const auto moves = [&](const auto& term) { return !chunk.shapes.of(term.first).is_uniform(); };
  if (!chunk.shapes.of(root).is_uniform() || count_if(terms, moves) != 1) {
    Value* pointers = builder.CreatePtrAdd(chunk.vector(pointer, row), builder.getInt64(offset));
    return {nullptr, builder.CreatePtrToInt(pointers, chunk.widen(builder.getInt64Ty())), 1, true,
            shape.stride};
  }

  Value* origin = builder.CreatePtrAdd(chunk.scalar(root, row), builder.getInt(constant));
  for (const auto& term : terms)
    if (!moves(term))
      origin = builder.CreatePtrAdd(
          origin, builder.CreateMul(chunk.base(term.first, row), builder.getInt(term.second)));
  auto [index, scale] = *find_if(terms, moves);
  bool is_signed = true;
  if (isa<SExtInst, ZExtInst>(index) && index->getType()->isIntegerTy(64)) {
    is_signed = isa<SExtInst>(index) || cast<Instruction>(index)->hasNonNeg();
    index = cast<Instruction>(index)->getOperand(0);
  }
  return {origin, chunk.vector(index, row), scale.getSExtValue(), is_signed,
          chunk.shapes.of(index).stride};
}

Value* Addresses::at(Chunk& chunk, Value* own_index) const {
  IRBuilderBase& builder = chunk.builder;
  Type* shape = own_index->getType();
  if (!origin) return builder.CreateIntToPtr(own_index, shape->getWithNewType(builder.getPtrTy()));
  Value* wide = builder.CreateIntCast(own_index, shape->getWithNewType(builder.getInt64Ty()),
                                      index_is_signed);
  if (scale > 0) return builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), scale), origin, wide);
  return builder.CreatePtrAdd(
      origin, builder.CreateMul(wide, ConstantInt::getSigned(wide->getType(), scale)));
}

Addresses::Linearity Addresses::test_linearity(Chunk& chunk, Value* mask) const {
  IRBuilderBase& builder = chunk.builder;
  Type* type = index->getType()->getScalarType();
  Value* starts = builder.CreateFreeze(builder.CreateSub(index, chunk.steps(type, index_stride)));
  Value* witness = builder.getInt32(0);
  if (!Chunk::is_full(mask)) {
    witness = builder.CreateBinaryIntrinsic(Intrinsic::cttz, chunk.bits(mask), builder.getFalse());
    witness = builder.CreateAnd(witness, chunk.layout.lanes - 1);
  }
  Value* first = builder.CreateExtractElement(starts, witness);
  Value* strays = builder.CreateAnd(builder.CreateICmpNE(starts, chunk.splat(first)), mask);
  Value* no_wrap = span_from(chunk, first, index_stride, index_is_signed).valid;
  return {builder.CreateAnd(builder.CreateNot(chunk.any(strays)), no_wrap), at(chunk, first)};
}

}  // namespace falx::cpu
