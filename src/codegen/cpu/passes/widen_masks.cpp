#include "codegen/cpu/passes/widen_masks.hpp"

#include "codegen/cpu/vectors.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace falx::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

unsigned lanes_of(const Value& vector) {
  return cast<FixedVectorType>(vector.getType())->getNumElements();
}

/// The width of the lanes in which the processor has this mask.
unsigned natural_bits(const Value& mask) {
  const auto* compare = dyn_cast<CmpInst>(&mask);
  const unsigned bits = compare ? compare->getOperand(0)->getType()->getScalarSizeInBits() : 0;
  return bits >= 8 && bits <= 64 && isPowerOf2_32(bits) ? bits : 32;
}

/// A vector whose signs are the mask. Its other bits mean nothing.
Value* widen(IRBuilderBase& builder, Value* mask, unsigned bits) {
  Type* type = mask->getType()->getWithNewBitWidth(bits);
  Value* signs = nullptr;
  if (match(mask, m_SpecificICmp(ICmpInst::ICMP_SLT, m_Value(signs), m_Zero())) &&
      signs->getType() == type)
    return signs;
  return builder.CreateSExt(mask, type);
}

Value* as_number(IRBuilderBase& builder, Value* mask) {
  return builder.CreateBitCast(mask, builder.getIntNTy(lanes_of(*mask)));
}

/// A test for no lane or for all lanes needs only one register, into which the rest are combined.
void shorten_test(Instruction& test, const Target& target) {
  CmpPredicate predicate;
  Value* mask = nullptr;
  const APInt* expected = nullptr;
  if (!match(&test, m_ICmp(predicate, m_BitCast(m_Value(mask)), m_APInt(expected))) ||
      !ICmpInst::isEquality(predicate) || !is_mask(*mask) || is_mask(test) ||
      !(expected->isZero() || expected->isAllOnes()))
    return;
  const unsigned bits = natural_bits(*mask);
  const unsigned width = 8 * target.register_bytes / bits;
  if (lanes_of(*mask) <= width || lanes_of(*mask) % width != 0) return;

  IRBuilder<> builder{&test};
  Value* wide = widen(builder, mask, bits);
  Value* combined = slice(builder, wide, 0, width);
  for (unsigned first = width; first < lanes_of(*mask); first += width)
    combined = builder.CreateBinOp(expected->isZero() ? Instruction::Or : Instruction::And,
                                   combined, slice(builder, wide, first, width));
  Value* packed = test.getOperand(0);
  test.setOperand(0, as_number(builder, builder.CreateIsNeg(combined)));
  test.setOperand(1, builder.getInt(expected->trunc(width)));
  if (auto* cast = dyn_cast<Instruction>(packed); cast && cast->use_empty())
    cast->eraseFromParent();
}

/// On AMD's processors a masked store takes a dozen cycles or more, even if it writes nothing.
void skip_empty_stores(IntrinsicInst& store, const Target& target) {
  Value* value = store.getArgOperand(0);
  Value* mask = store.getArgOperand(2);
  const unsigned bits = store.getDataLayout().getTypeSizeInBits(value->getType()->getScalarType());
  const unsigned width = 8 * target.register_bytes / bits;
  if (isa<Constant>(mask) || !target.has_masked_access(bits / 8) || lanes_of(*mask) % width != 0)
    return;

  IRBuilder<> builder{&store};
  Value* wide = widen(builder, mask, bits);
  for (unsigned first = 0; first < lanes_of(*mask); first += width) {
    builder.SetInsertPoint(&store);
    Value* own = builder.CreateFreeze(slice(builder, wide, first, width));
    Value* writes = builder.CreateIsNotNull(as_number(builder, builder.CreateIsNeg(own)));
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(writes, &store, false));
    const unsigned offset = first * bits / 8;
    builder.CreateMaskedStore(
        slice(builder, value, first, width),
        builder.CreatePtrAdd(store.getArgOperand(1), builder.getInt64(offset)),
        commonAlignment(store.getParamAlign(1).valueOrOne(), offset), builder.CreateIsNeg(own));
  }
  store.eraseFromParent();
}

/// Changes the type of an instruction from a mask to signs. Its users still get a mask.
void become_wide(Instruction& mask, unsigned bits) {
  const SmallVector<Use*> uses{make_pointer_range(mask.uses())};
  mask.mutateType(mask.getType()->getWithNewBitWidth(bits));
  mask.dropPoisonGeneratingFlags();
  IRBuilder<> builder{mask.getNextNode()};
  if (isa<PHINode>(mask)) builder.SetInsertPoint(mask.getParent()->getFirstInsertionPt());
  Value* narrow = builder.CreateIsNeg(&mask);
  for (Use* use : uses) *use = narrow;
}

void widen_logic(Instruction& logic) {
  if (!logic.isBitwiseLogicOp() && !isa<FreezeInst, SelectInst>(logic)) return;
  IRBuilder<> builder{&logic};
  const unsigned bits = natural_bits(*logic.getOperand(0));
  for (Use& operand : drop_begin(logic.operands(), isa<SelectInst>(logic) ? 1 : 0))
    operand = widen(builder, operand, bits);
  become_wide(logic, bits);
}

/// Gives a phi that has become wide the operands for it.
void widen_arrivals(PHINode& phi) {
  for (BasicBlock* block : phi.blocks()) {
    Value* mask = phi.getIncomingValueForBlock(block);
    IRBuilder<> builder{block->getTerminator()};
    if (is_mask(*mask)) phi.setIncomingValueForBlock(block, widen(builder, mask, 32));
  }
}

void carry_wide(Instruction& mask) {
  if (!mask.isUsedOutsideOfBlock(mask.getParent())) return;
  IRBuilder<> builder{mask.getNextNode()};
  Value* wide = widen(builder, &mask, natural_bits(mask));
  DenseMap<BasicBlock*, Value*> arrived{{mask.getParent(), &mask}};
  for (Use& use : make_early_inc_range(mask.uses())) {
    BasicBlock* block = cast<Instruction>(use.getUser())->getParent();
    builder.SetInsertPoint(block->getFirstInsertionPt());
    Value*& local = arrived[block];
    if (!local) local = builder.CreateIsNeg(wide);
    use = local;
  }
}

/// Each comes after its operands, unless it is a phi.
template <typename T>
SmallVector<T*> all_of_class(Function& function) {
  SmallVector<T*> found;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>{&function})
    for (Instruction& instruction : *block)
      if (auto* match = dyn_cast<T>(&instruction)) found.push_back(match);
  return found;
}

}  // namespace

void widen_masks(codegen::Kernel& kernel, const Target& target) {
  if (target.has_mask_registers()) return;
  for (Function& function : *kernel.module) {
    if (function.isDeclaration()) continue;
    SmallVector<PHINode*> phis = all_of_class<PHINode>(function);
    erase_if(phis, [](PHINode* phi) { return !is_mask(*phi); });
    for (PHINode* phi : phis) become_wide(*phi, 32);
    for (Instruction* instruction : all_of_class<Instruction>(function))
      if (is_mask(*instruction)) widen_logic(*instruction);
    for (PHINode* phi : phis) widen_arrivals(*phi);
    for (ICmpInst* test : all_of_class<ICmpInst>(function)) shorten_test(*test, target);
    for (IntrinsicInst* call : all_of_class<IntrinsicInst>(function))
      if (call->getIntrinsicID() == Intrinsic::masked_store) skip_empty_stores(*call, target);
    for (Instruction* instruction : all_of_class<Instruction>(function))
      if (is_mask(*instruction)) carry_wide(*instruction);
  }
}

}  // namespace falx::cpu
