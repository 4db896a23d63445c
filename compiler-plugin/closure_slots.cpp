#include "closure_slots.hpp"

#include "codegen/builtins.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/ReplaceConstant.h>

namespace falx::plugin {
namespace {

using codegen::Builtin;

/// Clang may give a variable with an initializer an unnamed type, but its members keep theirs.
bool is_device_variable(const llvm::GlobalVariable& variable) {
  const auto* type = llvm::dyn_cast<llvm::StructType>(variable.getValueType());
  if (!type || type->getNumElements() == 0) return false;
  const auto* first = llvm::dyn_cast<llvm::StructType>(type->getElementType(0));
  return first && first->hasName() &&
         first->getName().starts_with("struct.falx::DeviceVariableHeader");
}

llvm::Value* read_slot(Builtin builtin, std::uint32_t offset, llvm::Instruction& before) {
  llvm::IRBuilder<> builder{&before};
  return builder.CreateCall(before.getModule()->getOrInsertFunction(
                                name_of(builtin), builder.getPtrTy(), builder.getInt32Ty()),
                            builder.getInt32(offset));
}

void drop_if_unused(llvm::GlobalVariable& copy, Outlined& outlined) {
  if (!copy.use_empty()) return;
  outlined.originals.erase(&copy);
  copy.eraseFromParent();
}

}  // namespace

std::vector<PlacedSlot> place_device_variables(Outlined& outlined, KernelImage& table) {
  std::vector<PlacedSlot> placed;
  for (llvm::GlobalVariable& copy : llvm::make_early_inc_range(outlined.module->globals())) {
    if (!is_device_variable(copy)) continue;
    const std::uint32_t offset = extend_closure(table, sizeof(void*), alignof(void*));
    const std::uint64_t bytes = copy.getDataLayout().getTypeAllocSize(copy.getValueType());
    placed.push_back({outlined.originals.lookup(&copy), offset, static_cast<std::uint32_t>(bytes)});

    llvm::convertUsersOfConstantsToInstructions(&copy);
    for (llvm::Use& use : llvm::make_early_inc_range(copy.uses()))
      if (auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser()))
        use.set(read_slot(Builtin::closure_variable, offset,
                          user->getFunction()->getEntryBlock().front()));
    drop_if_unused(copy, outlined);
  }
  return placed;
}

std::vector<PlacedSlot> place_specialization_constants(Outlined& outlined, KernelImage& table) {
  std::vector<PlacedSlot> placed;
  for (llvm::CallInst* call : calls_to(*outlined.module, Builtin::specialization_constant)) {
    const auto number = [&](unsigned index) -> std::uint32_t {
      return llvm::cast<llvm::ConstantInt>(call->getArgOperand(index))->getZExtValue();
    };
    auto* copy = llvm::cast<llvm::GlobalVariable>(call->getArgOperand(1));
    llvm::GlobalValue* id = outlined.originals.lookup(copy);
    auto known = std::ranges::find(placed, id, &PlacedSlot::id);
    if (known == placed.end())
      known = placed.insert(known, {id, extend_closure(table, number(2), number(3)), number(2)});

    call->replaceAllUsesWith(read_slot(Builtin::closure_constant, known->offset, *call));
    call->eraseFromParent();
    drop_if_unused(*copy, outlined);
  }
  return placed;
}

}  // namespace falx::plugin
