#include "codegen/spirv/kernel_abi.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace falx::spirv {
namespace {

bool is_legal_type(const Type* type) {
  return type->isVoidTy() || type->isLabelTy() || type->isIntOrPtrTy() || type->isHalfTy() ||
         type->isFloatTy() || type->isDoubleTy();
}

bool is_legal(const Instruction& instruction) {
  const auto* call = dyn_cast<CallBase>(&instruction);
  if (call && call->getCallingConv() != CallingConv::SPIR_FUNC) return false;
  const auto is_legal_operand = [&](const Use& use) {
    return is_legal_type(use->getType()) && (!isa<Function>(use) || (call && call->isCallee(&use)));
  };
  return is_legal_type(instruction.getType()) && all_of(instruction.operands(), is_legal_operand);
}

/// The backend guesses what each pointer points to, and can give a phi inputs of other types than
/// its own. A step of zero bytes leaves it no choice.
void point_to_bytes(PHINode& phi) {
  for (BasicBlock* from : phi.blocks()) {
    Value* pointer = phi.getIncomingValueForBlock(from);
    if (isa<GetElementPtrInst, ConstantPointerNull>(pointer)) continue;
    Builder builder{from->getTerminator()};
    phi.setIncomingValueForBlock(from, zero_step(builder, pointer));
  }
}

void order_blocks(Function& entry) {
  EliminateUnreachableBlocks(entry);
  BasicBlock* previous = nullptr;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>{&entry}) {
    if (previous) block->moveAfter(previous);
    previous = block;
  }
}

void state_size(Function& entry, StringRef kind, ArrayRef<std::uint32_t> sizes) {
  if (sizes.front() == 0) return;
  Builder builder{entry.getContext()};
  SmallVector<Metadata*> values;
  for (const std::uint32_t size : sizes)
    values.push_back(ConstantAsMetadata::get(builder.getInt32(std::max(size, 1U))));
  entry.setMetadata(kind, MDNode::get(entry.getContext(), values));
}

}  // namespace

Error finalize(codegen::Kernel& kernel) {
  Module& module = *kernel.module;
  for (Function* entry : entry_points(module)) {
    order_blocks(*entry);
    for (PHINode* phi : all_of_class<PHINode>(*entry))
      if (phi->getType()->isPointerTy()) point_to_bytes(*phi);
    for (BasicBlock& block : *entry) block.setName("");
    for (Instruction& instruction : instructions(*entry)) {
      if (!is_legal(instruction)) return unsupported(instruction);
      instruction.setName("");
      instruction.dropUnknownNonDebugMetadata();
    }
    state_size(*entry, "reqd_work_group_size", kernel.table.required_group_size);
    state_size(*entry, "work_group_size_hint", kernel.table.group_size_hint);
    if (entry->getName() == native_entry)
      state_size(*entry, "intel_reqd_sub_group_size", kernel.table.required_sub_group_size);
  }
  for (Function& function : make_early_inc_range(module))
    if (function.isDeclaration() && function.use_empty()) function.eraseFromParent();
  for (NamedMDNode& metadata : make_early_inc_range(module.named_metadata()))
    metadata.eraseFromParent();
  module.setModuleInlineAsm("");
  return Error::success();
}

}  // namespace falx::spirv
