#include "codegen/spirv/memory_model.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace falx::spirv {
namespace {

const char* instruction_for(AtomicRMWInst::BinOp operation) {
  switch (operation) {
    case AtomicRMWInst::Xchg: return "AtomicExchange";
    case AtomicRMWInst::Add: return "AtomicIAdd";
    case AtomicRMWInst::Sub: return "AtomicISub";
    case AtomicRMWInst::And: return "AtomicAnd";
    case AtomicRMWInst::Or: return "AtomicOr";
    case AtomicRMWInst::Xor: return "AtomicXor";
    case AtomicRMWInst::Min: return "AtomicSMin";
    case AtomicRMWInst::Max: return "AtomicSMax";
    case AtomicRMWInst::UMin: return "AtomicUMin";
    case AtomicRMWInst::UMax: return "AtomicUMax";
    default: return nullptr;
  }
}

/// The type in memory; null for a fence.
Type* accessed_type(Instruction& atomic) {
  if (auto* store = dyn_cast<StoreInst>(&atomic)) return store->getValueOperand()->getType();
  if (isa<AtomicCmpXchgInst>(atomic)) return atomic.getOperand(1)->getType();
  return isa<FenceInst>(atomic) ? nullptr : atomic.getType();
}

void expand_to_loop(AtomicRMWInst& update, Type* bits) {
  BasicBlock* before = update.getParent();
  BasicBlock* after = before->splitBasicBlock(&update, "updated");
  BasicBlock* loop = BasicBlock::Create(update.getContext(), "retry", before->getParent(), after);
  before->getTerminator()->setSuccessor(0, loop);

  Builder builder{before->getTerminator()};
  Value* address = update.getPointerOperand();
  LoadInst* first = builder.CreateAlignedLoad(bits, address, update.getAlign());
  first->setAtomic(AtomicOrdering::Monotonic, update.getSyncScopeID());

  builder.SetInsertPoint(loop);
  PHINode* expected = builder.CreatePHI(bits, 2);
  Value* old = builder.CreateBitCast(expected, update.getType());
  Value* desired = buildAtomicRMWValue(update.getOperation(), builder, old, update.getValOperand());
  Value* result = builder.CreateAtomicCmpXchg(
      address, expected, builder.CreateBitCast(desired, bits), update.getAlign(),
      update.getOrdering(), AtomicOrdering::Monotonic, update.getSyncScopeID());
  expected->addIncoming(first, before);
  expected->addIncoming(builder.CreateExtractValue(result, 0), loop);
  builder.CreateCondBr(builder.CreateExtractValue(result, 1), after, loop);
  replace(update, old);
}

/// Makes a load, store, exchange or compare-exchange of a float or a pointer one of its bits.
void access_as_integer(Instruction& atomic, Type* bits) {
  Type* original = accessed_type(atomic);
  Builder builder{&atomic};
  Instruction* access = atomic.clone();
  const unsigned address = isa<StoreInst>(atomic) ? 1 : 0;
  for (Use& operand : access->operands())
    if (operand.getOperandNo() != address)
      operand.set(builder.CreateBitOrPointerCast(operand, bits));
  builder.Insert(access);

  Value* result = nullptr;
  if (isa<AtomicCmpXchgInst>(atomic)) {
    access->mutateType(StructType::get(bits, builder.getInt1Ty()));
    Value* old = builder.CreateBitOrPointerCast(builder.CreateExtractValue(access, 0), original);
    result = builder.CreateInsertValue(PoisonValue::get(atomic.getType()), old, 0);
    result = builder.CreateInsertValue(result, builder.CreateExtractValue(access, 1), 1);
  } else if (!isa<StoreInst>(atomic)) {
    access->mutateType(bits);
    result = builder.CreateBitOrPointerCast(access, original);
  }
  replace(atomic, result);
}

Value* scope_of(Builder& builder, SyncScope::ID id) {
  const StringRef name = builder.getContext().getSyncScopeName(id).value_or("");
  return builder.getInt32(StringSwitch<Scope>{name}
                              .Cases({"singlethread", "subgroup"}, subgroup_scope)
                              .Case("workgroup", workgroup_scope)
                              .Case("device", device_scope)
                              .Default(cross_device_scope));
}

Value* semantics_of(Builder& builder, AtomicOrdering ordering) {
  switch (ordering) {
    case AtomicOrdering::Acquire: return builder.getInt32(acquire | all_memory);
    case AtomicOrdering::Release: return builder.getInt32(release | all_memory);
    case AtomicOrdering::AcquireRelease: return builder.getInt32(acquire_release | all_memory);
    case AtomicOrdering::SequentiallyConsistent:
      return builder.getInt32(sequentially_consistent | all_memory);
    default: return builder.getInt32(all_memory);
  }
}

/// SPIR-V has no atomics on private memory, which no other work-item can see.
bool make_plain_if_private(Instruction& atomic) {
  Value* address = atomic.getOperand(isa<StoreInst>(atomic) ? 1 : 0);
  if (address->getType()->getPointerAddressSpace() != private_space) return false;
  if (auto* load = dyn_cast<LoadInst>(&atomic)) load->setAtomic(AtomicOrdering::NotAtomic);
  if (auto* store = dyn_cast<StoreInst>(&atomic)) store->setAtomic(AtomicOrdering::NotAtomic);
  if (auto* update = dyn_cast<AtomicRMWInst>(&atomic)) return lowerAtomicRMWInst(update);
  if (auto* exchange = dyn_cast<AtomicCmpXchgInst>(&atomic)) lowerAtomicCmpXchgInst(exchange);
  return true;
}

Value* map_atomic(Instruction& atomic) {
  Builder builder{&atomic};
  Value* scope = scope_of(builder, getAtomicSyncScopeID(&atomic).value_or(SyncScope::System));
  Type* type = atomic.getType();
  if (auto* fence = dyn_cast<FenceInst>(&atomic))
    return call_spirv(builder, "MemoryBarrier", type,
                      {scope, semantics_of(builder, fence->getOrdering())});
  if (auto* load = dyn_cast<LoadInst>(&atomic))
    return call_spirv(builder, "AtomicLoad", type,
                      {load->getOperand(0), scope, semantics_of(builder, load->getOrdering())});
  if (auto* store = dyn_cast<StoreInst>(&atomic))
    return call_spirv(builder, "AtomicStore", type,
                      {store->getPointerOperand(), scope,
                       semantics_of(builder, store->getOrdering()), store->getValueOperand()});
  if (auto* update = dyn_cast<AtomicRMWInst>(&atomic))
    return call_spirv(builder, instruction_for(update->getOperation()), type,
                      {update->getPointerOperand(), scope,
                       semantics_of(builder, update->getOrdering()), update->getValOperand()});

  auto& exchange = cast<AtomicCmpXchgInst>(atomic);
  Value* expected = exchange.getCompareOperand();
  Value* old = call_spirv(
      builder, "AtomicCompareExchange", expected->getType(),
      {exchange.getPointerOperand(), scope, semantics_of(builder, exchange.getMergedOrdering()),
       semantics_of(builder, exchange.getFailureOrdering()), exchange.getNewValOperand(),
       expected});
  Value* result = builder.CreateInsertValue(PoisonValue::get(type), old, 0);
  return builder.CreateInsertValue(result, builder.CreateICmpEQ(old, expected), 1);
}

}  // namespace

Error expand_atomics(codegen::Kernel& kernel) {
  for (Instruction* atomic : all_of_class(*kernel.module)) {
    Type* type = atomic->isAtomic() ? accessed_type(*atomic) : nullptr;
    if (!type) continue;
    const std::uint64_t width = kernel.module->getDataLayout().getTypeSizeInBits(type);
    if (width != 32 && width != 64) return unsupported(*atomic);
    Type* bits = Type::getIntNTy(atomic->getContext(), width);
    auto* update = dyn_cast<AtomicRMWInst>(atomic);
    if (update && !instruction_for(update->getOperation()))
      expand_to_loop(*update, bits);
    else if (type != bits)
      access_as_integer(*atomic, bits);
  }
  return Error::success();
}

Error map_atomics(codegen::Kernel& kernel) {
  for (Instruction* atomic : all_of_class(*kernel.module))
    if (atomic->isAtomic() && (isa<FenceInst>(atomic) || !make_plain_if_private(*atomic)))
      replace(*atomic, map_atomic(*atomic));
  return split_aggregates(kernel);
}

}  // namespace falx::spirv
