#include "codegen/cpu/vectorizer/widen.hpp"

#include "codegen/cpu/vectorizer/bases.hpp"
#include "codegen/cpu/vectorizer/lanes.hpp"
#include "codegen/passes/prepare.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace falx::cpu {
using namespace llvm;
namespace {

Value* with_flags(Value* value, const Instruction& original) {
  // The builder hands back the operand of a cast that changes nothing.
  auto* instruction = dyn_cast<Instruction>(value);
  if (instruction && instruction->getOpcode() == original.getOpcode() && instruction->use_empty())
    instruction->copyIRFlags(&original);
  return value;
}

Value* as_it_is(Chunk& chunk, Value* value, unsigned row) {
  return chunk.shapes.of(value).is_uniform() ? chunk.scalar(value, row) : chunk.vector(value, row);
}

/// `falx.math.exp.f32` on 32 lanes is `falx.math.exp.f32.v32`.
Value* widen_math(Chunk& chunk, CallInst& call, unsigned row) {
  SmallVector<Value*> arguments;
  SmallVector<Type*> types;
  for (Value* argument : call.args()) {
    arguments.push_back(chunk.vector(argument, row));
    types.push_back(arguments.back()->getType());
  }
  // Whatever an inactive lane holds could send the whole vector down a slow path.
  for (Value*& argument : arguments)
    if (argument->getType()->isFPOrFPVectorTy())
      argument =
          chunk.blend(chunk.mask(call, row), argument, ConstantFP::get(argument->getType(), 1));
  const Function& scalar = *call.getCalledFunction();
  const FunctionCallee wide = call.getModule()->getOrInsertFunction(
      (scalar.getName() + ".v" + Twine{chunk.layout.lanes}).str(),
      FunctionType::get(chunk.widen(call.getType()), types, false), scalar.getAttributes());
  return chunk.builder.CreateCall(wide, arguments);
}

Value* widen_intrinsic(Chunk& chunk, IntrinsicInst& call, unsigned row) {
  const Intrinsic::ID id = call.getIntrinsicID();
  if (!isTriviallyVectorizable(id) && !isa<WithOverflowInst>(call)) return nullptr;
  SmallVector<Value*> arguments;
  for (auto [index, argument] : enumerate(call.args())) {
    const bool stays_scalar = isVectorIntrinsicWithScalarOpAtArg(id, index, nullptr);
    if (stays_scalar && !chunk.shapes.of(argument).is_uniform()) return nullptr;
    arguments.push_back(stays_scalar ? chunk.scalar(argument, row) : chunk.vector(argument, row));
  }
  return with_flags(chunk.builder.CreateIntrinsic(chunk.widen(call.getType()), id, arguments),
                    call);
}

Value* widen_call(Chunk& chunk, CallInst& call, unsigned row) {
  if (call.getCalledFunction()->getName().starts_with(codegen::math_prefix))
    return widen_math(chunk, call, row);
  auto* intrinsic = dyn_cast<IntrinsicInst>(&call);
  Value* wide = intrinsic ? widen_intrinsic(chunk, *intrinsic, row) : nullptr;
  return wide ? wide : replicate(chunk, call, row, chunk.mask(call, row));
}

}  // namespace

Instruction* plain_copy(const Instruction& instruction) {
  Instruction* copy = instruction.clone();
  copy->dropUnknownNonDebugMetadata({LLVMContext::MD_tbaa, LLVMContext::MD_invariant_load});
  return copy;
}

Value* widen_operation(Chunk& chunk, Instruction& instruction, unsigned row) {
  IRBuilderBase& builder = chunk.builder;
  const auto operand = [&](unsigned index) {
    return chunk.vector(instruction.getOperand(index), row);
  };
  if (auto* call = dyn_cast<CallInst>(&instruction)) return widen_call(chunk, *call, row);
  if (auto* compare = dyn_cast<ICmpInst>(&instruction))
    if (Value* mask = compare_by_count(chunk, *compare, row)) return mask;
  if (instruction.isIntDivRem())
    return widen_division(chunk, cast<BinaryOperator>(instruction), row);
  if (auto* address = dyn_cast<GetElementPtrInst>(&instruction)) {
    SmallVector<Value*> operands;
    for (Value* value : address->operands()) operands.push_back(as_it_is(chunk, value, row));
    return builder.CreateGEP(address->getSourceElementType(), operands[0],
                             ArrayRef<Value*>{operands}.drop_front());
  }
  if (auto* extract = dyn_cast<ExtractValueInst>(&instruction))
    return builder.CreateExtractValue(operand(0), extract->getIndices());
  Value* first =
      isa<SelectInst>(instruction) ? as_it_is(chunk, instruction.getOperand(0), row) : operand(0);
  if (isa<FreezeInst>(instruction)) return builder.CreateFreeze(first);
  if (auto* conversion = dyn_cast<CastInst>(&instruction)) {
    if (Value* converted = widen_long_conversion(chunk, *conversion, first)) return converted;
    return with_flags(
        builder.CreateCast(conversion->getOpcode(), first, chunk.widen(instruction.getType())),
        instruction);
  }
  if (isa<UnaryOperator>(instruction)) return with_flags(builder.CreateFNeg(first), instruction);
  Value* second = operand(1);
  if (auto* insert = dyn_cast<InsertValueInst>(&instruction))
    return builder.CreateInsertValue(first, second, insert->getIndices());
  if (auto* compare = dyn_cast<CmpInst>(&instruction))
    return with_flags(builder.CreateCmp(compare->getPredicate(), first, second), instruction);
  if (isa<SelectInst>(instruction)) return chunk.blend(first, second, operand(2));
  return with_flags(
      builder.CreateBinOp(cast<BinaryOperator>(instruction).getOpcode(), first, second),
      instruction);
}

}  // namespace falx::cpu
