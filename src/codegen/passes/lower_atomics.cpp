#include "codegen/passes/lower_atomics.hpp"

#include "codegen/builtins.hpp"
#include "codegen/rewriting.hpp"

#include <falx/builtins.hpp>

#include <llvm/IR/IRBuilder.h>

namespace falx::codegen {
namespace {

using llvm::AtomicOrdering;
using llvm::AtomicRMWInst;
using llvm::Value;

template <typename Enum>
Enum constant_or(const Value* value, Enum strongest) {
  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value);
  if (!constant) return strongest;
  return static_cast<Enum>(constant->getLimitedValue(static_cast<std::uint64_t>(strongest)));
}

/// The last two arguments of every built-in here.
struct Synchronization {
  AtomicOrdering order;
  llvm::SyncScope::ID scope;

  explicit Synchronization(const llvm::CallInst& call) {
    using enum AtomicOrdering;
    constexpr AtomicOrdering orders[] = {Monotonic, Acquire, Release, AcquireRelease,
                                         SequentiallyConsistent};
    constexpr llvm::StringLiteral scopes[] = {"subgroup", "subgroup", "workgroup", "device", ""};
    const unsigned last = call.arg_size() - 1;
    const MemoryOrder given_order = constant_or(call.getArgOperand(last - 1), MemoryOrder::seq_cst);
    const MemoryScope given_scope = constant_or(call.getArgOperand(last), MemoryScope::system);
    order = orders[static_cast<int>(given_order)];
    scope = call.getContext().getOrInsertSyncScopeID(scopes[static_cast<int>(given_scope)]);
  }

  AtomicOrdering for_reading() const {
    return llvm::AtomicCmpXchgInst::getStrongestFailureOrdering(order);
  }
  AtomicOrdering for_writing() const {
    if (order == AtomicOrdering::Acquire) return AtomicOrdering::Monotonic;
    return order == AtomicOrdering::AcquireRelease ? AtomicOrdering::Release : order;
  }
};

AtomicRMWInst::BinOp binary_operation(AtomicOp op) {
  switch (op) {
    case AtomicOp::add: return AtomicRMWInst::Add;
    case AtomicOp::bit_and: return AtomicRMWInst::And;
    case AtomicOp::bit_or: return AtomicRMWInst::Or;
    case AtomicOp::bit_xor: return AtomicRMWInst::Xor;
    case AtomicOp::signed_min: return AtomicRMWInst::Min;
    case AtomicOp::signed_max: return AtomicRMWInst::Max;
    case AtomicOp::unsigned_min: return AtomicRMWInst::UMin;
    case AtomicOp::unsigned_max: return AtomicRMWInst::UMax;
    case AtomicOp::float_add: return AtomicRMWInst::FAdd;
    case AtomicOp::float_min: return AtomicRMWInst::FMin;
    case AtomicOp::float_max: return AtomicRMWInst::FMax;
    default: return AtomicRMWInst::Xchg;
  }
}

Value* lower_operation(llvm::CallInst& call, AtomicOp op) {
  llvm::IRBuilder<> builder{&call};
  const Synchronization sync{call};
  Value* address = call.getArgOperand(1);
  Value* operand = call.getArgOperand(2);
  llvm::Type* bits = call.getType();
  const llvm::Align alignment{bits->getIntegerBitWidth() / 8};

  if (op == AtomicOp::load) {
    llvm::LoadInst* load = builder.CreateAlignedLoad(bits, address, alignment);
    load->setAtomic(sync.for_reading(), sync.scope);
    return load;
  }
  if (op == AtomicOp::store) {
    builder.CreateAlignedStore(operand, address, alignment)
        ->setAtomic(sync.for_writing(), sync.scope);
    return llvm::Constant::getNullValue(bits);
  }
  const AtomicRMWInst::BinOp operation = binary_operation(op);
  if (AtomicRMWInst::isFPOperation(operation))
    operand = builder.CreateBitCast(
        operand, bits->isIntegerTy(32) ? builder.getFloatTy() : builder.getDoubleTy());
  return builder.CreateBitCast(
      builder.CreateAtomicRMW(operation, address, operand, alignment, sync.order, sync.scope),
      bits);
}

Value* lower_compare_exchange(llvm::CallInst& call) {
  llvm::IRBuilder<> builder{&call};
  const Synchronization sync{call};
  Value* pair = builder.CreateAtomicCmpXchg(call.getArgOperand(0), call.getArgOperand(1),
                                            call.getArgOperand(2), llvm::MaybeAlign{}, sync.order,
                                            sync.for_reading(), sync.scope);
  return builder.CreateExtractValue(pair, 0);
}

}  // namespace

llvm::Error lower_atomics(Kernel& kernel) {
  llvm::Module& module = *kernel.module;
  for (const Builtin builtin : {Builtin::atomic_32, Builtin::atomic_64}) {
    for (llvm::CallInst* call : calls_to(module, builtin)) {
      const auto* op = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(0));
      if (!op)
        return llvm::createStringError("the operation of " + name_of(builtin) +
                                       " must be a constant");
      replace(*call, lower_operation(*call, static_cast<AtomicOp>(op->getZExtValue())));
    }
  }
  for (const Builtin builtin : {Builtin::compare_exchange_32, Builtin::compare_exchange_64})
    for (llvm::CallInst* call : calls_to(module, builtin))
      replace(*call, lower_compare_exchange(*call));

  for (llvm::CallInst* call : calls_to(module, Builtin::fence)) {
    const Synchronization sync{*call};
    if (sync.order != AtomicOrdering::Monotonic)
      llvm::IRBuilder<>{call}.CreateFence(sync.order, sync.scope);
    call->eraseFromParent();
  }
  for (const Builtin builtin : {Builtin::group_barrier, Builtin::sub_group_barrier}) {
    for (llvm::CallInst* call : calls_to(module, builtin)) {
      const MemoryScope scope = constant_or(call->getArgOperand(0), MemoryScope::system);
      call->setArgOperand(0, llvm::IRBuilder<>{call}.getInt32(static_cast<unsigned>(scope)));
    }
  }
  return llvm::Error::success();
}

}  // namespace falx::codegen
