#include "codegen/passes/group_variables.hpp"

#include "codegen/builtins.hpp"
#include "codegen/passes/group_scope.hpp"
#include "codegen/pipeline.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace falx::codegen {
using namespace llvm;
namespace {

/// The uses of a variable's address and of those computed from it.
SmallVector<const Use*> uses_of(const AllocaInst& variable) {
  SmallVector<const Use*> uses;
  SetVector<const Value*> addresses;
  addresses.insert(&variable);
  for (std::size_t next = 0; next < addresses.size(); ++next)
    for (const Use& use : addresses[next]->uses())
      if (isa<GetElementPtrInst, PHINode, SelectInst>(use.getUser()))
        addresses.insert(use.getUser());
      else
        uses.push_back(&use);
  return uses;
}

SmallVector<AllocaInst*> variables_in(Function& entry, const GroupScope& scope) {
  const auto is_in_scope = [&](const Use* use) {
    return scope.contains(*cast<Instruction>(use->getUser()));
  };
  SmallVector<AllocaInst*> variables;
  for (Instruction& instruction : instructions(entry))
    if (auto* variable = dyn_cast<AllocaInst>(&instruction))
      if (any_of(uses_of(*variable), is_in_scope)) variables.push_back(variable);
  return variables;
}

bool may_let_work_items_write(const Use& use, const GroupScope& scope) {
  const auto& user = *cast<Instruction>(use.getUser());
  if (isa<LoadInst, ICmpInst>(user)) return false;
  if (isa<MemTransferInst>(user) && use.getOperandNo() == 1) return false;
  const bool writes =
      isa<MemIntrinsic>(user) ||
      (isa<StoreInst>(user) && use.getOperandNo() == StoreInst::getPointerOperandIndex());
  return !writes || !scope.contains(user);
}

/// A pin is a call that LLVM cannot see through, so it keeps its variable in memory.
using Pins = SmallVector<CallInst*>;

Pins pin_variables(Function& entry, FunctionCallee pin) {
  Pins pins;
  for (AllocaInst* variable : variables_in(entry, GroupScope{entry}))
    pins.push_back(IRBuilder<>{variable->getNextNode()}.CreateCall(pin, variable));
  return pins;
}

AllocaInst& variable_of(const CallInst& pin) { return *cast<AllocaInst>(pin.getArgOperand(0)); }

/// False if there was none.
bool unpin_unwritten(Function& entry, Pins& pins) {
  const GroupScope scope{entry};
  const std::size_t before = pins.size();
  erase_if(pins, [&](CallInst* pin) {
    for (const Use* use : uses_of(variable_of(*pin)))
      if (use->getUser() != pin && may_let_work_items_write(*use, scope)) return false;
    pin->eraseFromParent();
    return true;
  });
  return pins.size() != before;
}

bool holds_pointer(const Type* type) {
  return type->isPointerTy() || any_of(type->subtypes(), holds_pointer);
}

}  // namespace

Expected<std::vector<AllocaInst*>> find_shared_variables(Kernel& kernel) {
  Module& module = *kernel.module;
  Function& entry = kernel.entry();
  auto* pointer = PointerType::getUnqual(module.getContext());
  Pins pins = pin_variables(
      entry, module.getOrInsertFunction("falx.pin", Type::getVoidTy(module.getContext()), pointer));
  for (CallInst* mark : calls_to(module, Builtin::begin_work_items))
    mark->setArgOperand(0, ConstantPointerNull::get(pointer));

  // Each round dissolves one level of lambdas, and shows what is done to their captures.
  do {
    if (auto error = run_llvm_passes(module, "function(sroa<preserve-cfg>,instsimplify)"))
      return error;
  } while (unpin_unwritten(entry, pins));

  // One that work-items only read may hold private addresses, which cannot be shared.
  SetVector<AllocaInst*, std::vector<AllocaInst*>> shared;
  for (AllocaInst* variable : variables_in(entry, GroupScope{entry}))
    if (!holds_pointer(variable->getAllocatedType())) shared.insert(variable);
  for (CallInst* pin : pins) {
    shared.insert(&variable_of(*pin));
    pin->eraseFromParent();
  }
  for (CallInst* mark : calls_to(module, Builtin::private_variable)) {
    auto* variable = dyn_cast<AllocaInst>(getUnderlyingObject(mark->getArgOperand(0)));
    if (!variable)
      return createStringError(
          "a private_memory must be a variable of its parallel_for_work_group");
    shared.remove(variable);
    mark->eraseFromParent();
  }
  return shared.takeVector();
}

}  // namespace falx::codegen
