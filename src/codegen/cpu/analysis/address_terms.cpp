#include "codegen/cpu/analysis/address_terms.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace falx::cpu {
using namespace llvm;
namespace {

using Extension = AddressTerms::Extension;

constexpr unsigned max_depth = 6;

std::uint64_t extended(const ConstantInt& constant, Extension extension) {
  return extension == Extension::zero ? constant.getZExtValue() : constant.getSExtValue();
}

/// Whether extending the operands gives the extension of the result.
bool distributes(const Instruction& operation, Extension extension) {
  if (const auto* bitwise = dyn_cast<PossiblyDisjointInst>(&operation))
    return bitwise->isDisjoint();
  if (!isa<BinaryOperator>(operation) || !isa<OverflowingBinaryOperator>(operation)) return false;
  if (extension == Extension::none) return true;
  return extension == Extension::sign ? operation.hasNoSignedWrap() : operation.hasNoUnsignedWrap();
}

void add(AddressTerms& sum, const Value* value, std::uint64_t factor, Extension extension,
         unsigned depth) {
  if (const auto* constant = dyn_cast<ConstantInt>(value)) {
    sum.constant += factor * extended(*constant, extension);
    return;
  }
  const auto* operation = depth < max_depth ? dyn_cast<Instruction>(value) : nullptr;
  if (isa_and_present<SExtInst, ZExtInst>(operation) && extension == Extension::none) {
    const bool is_signed = isa<SExtInst>(operation) || operation->hasNonNeg();
    return add(sum, operation->getOperand(0), factor, is_signed ? Extension::sign : Extension::zero,
               depth + 1);
  }
  if (operation && distributes(*operation, extension)) {
    const auto* constant = dyn_cast<ConstantInt>(operation->getOperand(1));
    const auto add_operand = [&](unsigned index, std::uint64_t times) {
      add(sum, operation->getOperand(index), factor * times, extension, depth + 1);
    };
    const unsigned opcode = operation->getOpcode();
    if (opcode == Instruction::Mul && constant)
      return add_operand(0, extended(*constant, extension));
    if (opcode == Instruction::Shl && constant && !constant->uge(64))
      return add_operand(0, std::uint64_t{1} << constant->getZExtValue());
    if (opcode != Instruction::Mul && opcode != Instruction::Shl) {
      add_operand(0, 1);
      return add_operand(1, opcode == Instruction::Sub ? -1 : 1);
    }
  }
  sum.factors[{value, extension}] += factor;
}

}  // namespace

AddressTerms AddressTerms::of(const Value* pointer, const DataLayout& data) {
  SmallMapVector<Value*, APInt, 4> indices;
  APInt offset{64, 0};
  for (; isa<GEPOperator>(pointer); pointer = cast<GEPOperator>(pointer)->getPointerOperand())
    cast<GEPOperator>(pointer)->collectOffset(data, 64, indices, offset);
  AddressTerms sum{.factors = {{{pointer, Extension::none}, 1}}, .constant = offset.getZExtValue()};
  for (const auto& [index, scale] : indices) {
    const bool is_narrow = index->getType()->getIntegerBitWidth() < 64;
    add(sum, index, scale.getZExtValue(), is_narrow ? Extension::sign : Extension::none, 0);
  }
  return sum;
}

}  // namespace falx::cpu
