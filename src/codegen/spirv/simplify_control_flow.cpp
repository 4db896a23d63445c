#include "codegen/pipeline.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace falx::spirv {

Error simplify_control_flow(codegen::Kernel& kernel) {
  Module& module = *kernel.module;
  if (auto error = codegen::run_llvm_passes(module, "function(lower-switch,fix-irreducible)"))
    return error;
  for (Function* entry : entry_points(module)) removeUnreachableBlocks(*entry);
  for (UnreachableInst* end : all_of_class<UnreachableInst>(module))
    replace(*end, Builder{end}.CreateRetVoid());

  // SPIR-V cannot say "freeze", so nothing that it guards against may reach the driver.
  for (FreezeInst* freeze : all_of_class<FreezeInst>(module))
    replace(*freeze, freeze->getOperand(0));
  for (Instruction* instruction : all_of_class(module)) {
    if (isa<OverflowingBinaryOperator>(instruction)) instruction->dropPoisonGeneratingFlags();
    for (Use& operand : instruction->operands())
      if (isa<UndefValue>(operand)) operand.set(Constant::getNullValue(operand->getType()));
  }
  return Error::success();
}

}  // namespace falx::spirv
