#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace falx::spirv {
namespace {

constexpr unsigned tag_shift = 62;

/// A global address is its own generic one, as the host and other kernels see it.
std::uint64_t tag_of(unsigned space) { return space == private_space ? 1 : space; }

bool is_generic(const Value* value) {
  const Type* type = value->getType();
  return type->isPointerTy() && type->getPointerAddressSpace() == generic_space;
}

Use* address_of(Instruction& access) {
  if (isa<StoreInst>(access)) return &access.getOperandUse(StoreInst::getPointerOperandIndex());
  return isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(access) ? &access.getOperandUse(0)
                                                                 : nullptr;
}

/// LLVM's backend makes the address of a constant a specialization constant, which Mesa refuses.
void keep_addresses_in_code(Function& entry) {
  for (PtrToIntInst* conversion : all_of_class<PtrToIntInst>(entry)) {
    Value* pointer = conversion->getPointerOperand();
    Builder builder{conversion};
    if (isa<ConstantPointerNull>(pointer))
      replace(*conversion, Constant::getNullValue(conversion->getType()));
    else if (isa<Constant>(pointer))
      conversion->setOperand(0, zero_step(builder, pointer));
  }
}

Value* with_tag(Builder& builder, Value* pointer) {
  const unsigned space = pointer->getType()->getPointerAddressSpace();
  if (space == global_space) return pointer;
  Value* address = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
  return builder.CreateIntToPtr(builder.CreateOr(address, tag_of(space) << tag_shift),
                                builder.getPtrTy(global_space));
}

Value* without_tag(Builder& builder, Value* pointer, unsigned space) {
  if (space == global_space) return pointer;
  Value* address = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
  return builder.CreateIntToPtr(builder.CreateAnd(address, ~0ULL >> (64 - tag_shift)),
                                builder.getPtrTy(space));
}

/// Does `access` in `space` if its address has that tag, and otherwise as before.
void branch_on_tag(Instruction& access, unsigned space) {
  Value* pointer = address_of(access)->get();
  BasicBlock* head = access.getParent();
  BasicBlock* other = head->splitBasicBlock(&access);
  BasicBlock* done = other->splitBasicBlock(access.getNextNode());
  BasicBlock* tagged = BasicBlock::Create(head->getContext(), "", head->getParent(), other);
  head->getTerminator()->eraseFromParent();

  Builder builder{head};
  Value* tag = builder.CreateLShr(builder.CreatePtrToInt(pointer, builder.getInt64Ty()), tag_shift);
  builder.CreateCondBr(builder.CreateICmpEQ(tag, builder.getInt64(tag_of(space))), tagged, other);
  builder.SetInsertPoint(tagged);
  Instruction* copy = access.clone();
  address_of(*copy)->set(without_tag(builder, pointer, space));
  builder.Insert(copy);
  builder.CreateBr(done);
  if (access.use_empty()) return;

  builder.SetInsertPoint(done->begin());
  PHINode* result = builder.CreatePHI(access.getType(), 2);
  access.replaceAllUsesWith(result);
  result->addIncoming(copy, tagged);
  result->addIncoming(&access, other);
}

void tag_pointers_of(Function& entry) {
  PointerType* global = PointerType::get(entry.getContext(), global_space);
  SmallVector<Instruction*> accesses;
  for (Instruction* instruction : all_of_class(entry))
    if (const Use* address = address_of(*instruction); address && is_generic(*address))
      accesses.push_back(instruction);

  SmallVector<AddrSpaceCastInst*> into_generic;
  SmallVector<AddrSpaceCastInst*> out_of_generic;
  for (AddrSpaceCastInst* cast : all_of_class<AddrSpaceCastInst>(entry))
    (is_generic(cast) ? into_generic : out_of_generic).push_back(cast);

  for (Instruction* instruction : all_of_class(entry)) {
    for (Use& operand : instruction->operands())
      if (isa<Constant>(operand) && is_generic(operand))
        operand.set(ConstantPointerNull::get(global));
    if (!is_generic(instruction)) continue;
    instruction->mutateType(global);
    if (auto* step = dyn_cast<GetElementPtrInst>(instruction))
      step->setNoWrapFlags(GEPNoWrapFlags::none());
  }

  SmallSetVector<unsigned, 3> tagged_spaces;
  for (AddrSpaceCastInst* cast : into_generic) {
    Builder builder{cast};
    if (cast->getSrcAddressSpace() != global_space)
      tagged_spaces.insert(cast->getSrcAddressSpace());
    replace(*cast, with_tag(builder, cast->getPointerOperand()));
  }
  for (AddrSpaceCastInst* cast : out_of_generic) {
    Builder builder{cast};
    replace(*cast, without_tag(builder, cast->getPointerOperand(), cast->getDestAddressSpace()));
  }
  for (Instruction* access : accesses)
    for (const unsigned space : tagged_spaces)
      if (space != constant_space || !access->mayWriteToMemory()) branch_on_tag(*access, space);
  expand_constant_expressions(entry);
  keep_addresses_in_code(entry);
}

}  // namespace

Error tag_pointers(codegen::Kernel& kernel) {
  for (Function* entry : entry_points(*kernel.module)) tag_pointers_of(*entry);
  return Error::success();
}

}  // namespace falx::spirv
