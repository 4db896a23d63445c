#include "codegen/passes/canonicalize_math.hpp"

#include "codegen/math_functions.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

namespace falx::codegen {
namespace {

using llvm::Value;
using Builder = llvm::IRBuilder<>;
using Values = llvm::SmallVector<Value*, 3>;
namespace id = llvm::Intrinsic;

const MathFunction* called_c_function(const llvm::CallInst& call) {
  llvm::StringRef name = call.getCalledFunction()->getName();
  if (call.arg_empty()) return nullptr;
  const llvm::Type* type = call.getArgOperand(0)->getType();
  if (!type->isDoubleTy() && !(type->isFloatTy() && name.consume_back("f"))) return nullptr;
  const MathFunction* function = find_math_function(name);
  return function && function->arity == call.arg_size() ? function : nullptr;
}

/// The function that `instruction` computes, unless it is in its final form already.
const MathFunction* function_to_rewrite(const llvm::Instruction& instruction) {
  if (instruction.getNumOperands() == 0 ||
      instruction.getOperand(0)->getType()->getScalarSizeInBits() > 64)
    return nullptr;
  if (instruction.getOpcode() == llvm::Instruction::FRem) return find_math_function("fmod");
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (!call || !call->getCalledFunction() || !call->getCalledFunction()->isDeclaration())
    return nullptr;
  if (call->getIntrinsicID() == id::not_intrinsic) return called_c_function(*call);
  for (const MathFunction& function : math_functions())
    if (function.intrinsic == call->getIntrinsicID() && function.form != MathForm::intrinsic)
      return &function;
  return nullptr;
}

/// Math calls are scalar and have no half form.
Value* math_call(Builder& builder, llvm::StringRef name, Values operands) {
  llvm::Type* type = operands.front()->getType();
  if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
    Value* result = llvm::PoisonValue::get(type);
    for (unsigned lane = 0; lane < vector->getNumElements(); ++lane) {
      Values scalars;
      for (Value* operand : operands)
        scalars.push_back(builder.CreateExtractElement(operand, lane));
      result = builder.CreateInsertElement(result, math_call(builder, name, scalars), lane);
    }
    return result;
  }
  llvm::Type* wide = type->isDoubleTy() ? type : builder.getFloatTy();
  for (Value*& operand : operands) operand = builder.CreateFPExt(operand, wide);
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateFPTrunc(builder.CreateCall(declare_math_call(module, name, wide), operands),
                               type);
}

Values split_fraction(Builder& builder, Value* x) {
  Value* whole = builder.CreateUnaryIntrinsic(id::trunc, x);
  Value* fraction =
      builder.CreateSelect(builder.CreateFCmpOEQ(x, whole), llvm::ConstantFP::getZero(x->getType()),
                           builder.CreateFSub(x, whole));
  return {builder.CreateCopySign(fraction, x), whole};
}

Values split_exponent(Builder& builder, Value* x) {
  llvm::Type* type = x->getType();
  const llvm::fltSemantics& format = type->getScalarType()->getFltSemantics();
  const unsigned fraction_bits = llvm::APFloat::semanticsPrecision(format) - 1;
  const std::uint64_t bias = llvm::APFloat::semanticsMaxExponent(format);
  const std::uint64_t field_mask = 2 * bias + 1;
  llvm::Type* integer = type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits()));
  const auto constant = [&](std::uint64_t value) { return llvm::ConstantInt::get(integer, value); };
  const auto field_of = [&](Value* value) {
    Value* bits = builder.CreateBitCast(value, integer);
    return builder.CreateAnd(builder.CreateLShr(bits, fraction_bits), field_mask);
  };

  Value* subnormal = builder.CreateIsNull(field_of(x));
  Value* scale = llvm::ConstantFP::get(type, static_cast<double>(1ULL << fraction_bits));
  Value* normal = builder.CreateSelect(subnormal, builder.CreateFMul(x, scale), x);
  Value* field = field_of(normal);
  Value* exponent = builder.CreateSub(
      field,
      builder.CreateSelect(subnormal, constant(bias - 1 + fraction_bits), constant(bias - 1)));
  Value* new_field = builder.CreateShl(builder.CreateXor(field, bias - 1), fraction_bits);
  Value* mantissa = builder.CreateXor(builder.CreateBitCast(normal, integer), new_field);

  // Zeros, infinities and NaNs stay as they are.
  Value* ordinary =
      builder.CreateICmpULT(builder.CreateSub(field, constant(1)), constant(field_mask - 1));
  return {builder.CreateSelect(ordinary, builder.CreateBitCast(mantissa, type), x),
          builder.CreateSExtOrTrunc(builder.CreateSelect(ordinary, exponent, constant(0)),
                                    type->getWithNewType(builder.getInt32Ty()))};
}

Values expand(Builder& builder, id::ID intrinsic, const Values& operands, llvm::Type* result) {
  Value* x = operands.front();
  switch (intrinsic) {
    case id::frexp: return split_exponent(builder, x);
    case id::modf: return split_fraction(builder, x);
    case id::sincos: return {math_call(builder, "sin", {x}), math_call(builder, "cos", {x})};
    case id::powi: {
      Value* exponent = builder.CreateSIToFP(operands[1], result->getScalarType());
      if (auto* vector = llvm::dyn_cast<llvm::VectorType>(result))
        exponent = builder.CreateVectorSplat(vector->getElementCount(), exponent);
      return {math_call(builder, "pow", {x, exponent})};
    }
    case id::lround:
    case id::llround:
      return {builder.CreateFPToSI(builder.CreateUnaryIntrinsic(id::round, x), result)};
    case id::lrint:
    case id::llrint:
      return {builder.CreateFPToSI(builder.CreateUnaryIntrinsic(id::rint, x), result)};
    default: return {builder.CreateUnaryIntrinsic(id::rint, x)};
  }
}

Values compute(Builder& builder, const MathFunction& function, const Values& operands,
               llvm::Type* result) {
  if (function.form == MathForm::call) return {math_call(builder, function.name, operands)};
  if (function.form == MathForm::intrinsic)
    return {builder.CreateIntrinsic(result, function.intrinsic, operands)};
  return expand(builder, function.intrinsic, operands, result);
}

void rewrite(llvm::Instruction& instruction, const MathFunction& function) {
  Builder builder{&instruction};
  if (llvm::isa<llvm::FPMathOperator>(instruction))
    builder.setFastMathFlags(instruction.getFastMathFlags());
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const Values operands = call ? Values{call->args()} : Values{instruction.operands()};
  llvm::Type* type = instruction.getType();
  Values results = compute(builder, function, operands, type);

  // C hands back the last results through pointers; LLVM returns them all in a struct.
  for (Value* operand : llvm::reverse(operands))
    if (operand->getType()->isPointerTy()) builder.CreateStore(results.pop_back_val(), operand);
  if (type->isStructTy()) {
    Value* pair = builder.CreateInsertValue(llvm::PoisonValue::get(type), results[0], 0);
    instruction.replaceAllUsesWith(builder.CreateInsertValue(pair, results[1], 1));
  } else if (!results.empty()) {
    instruction.replaceAllUsesWith(results.front());
  }
  instruction.eraseFromParent();
}

}  // namespace

llvm::Error canonicalize_math(Kernel& kernel) {
  for (llvm::Function& caller : *kernel.module)
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(caller)))
      if (const MathFunction* function = function_to_rewrite(instruction))
        rewrite(instruction, *function);
  return llvm::Error::success();
}

llvm::Error expand_squares(Kernel& kernel) {
  using namespace llvm::PatternMatch;
  for (llvm::Function& function : *kernel.module) {
    if (as_math_call(function) != find_math_function("pow")) continue;
    for (llvm::User* user : llvm::make_early_inc_range(function.users())) {
      auto* call = llvm::cast<llvm::CallInst>(user);
      if (!match(call->getArgOperand(1), m_SpecificFP(2))) continue;
      Value* base = call->getArgOperand(0);
      call->replaceAllUsesWith(Builder{call}.CreateFMulFMF(base, base, call));
      call->eraseFromParent();
    }
  }
  return llvm::Error::success();
}

}  // namespace falx::codegen
