#include "codegen/pipeline.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace falx::spirv {

namespace {

/// A driver finds neighbouring addresses through additions and sign extensions. LLVM rewrites
/// those into forms whose flags SPIR-V lacks.
void restore_signed_arithmetic(Module& module) {
  for (Instruction* instruction : all_of_class(module)) {
    Builder builder{instruction};
    const auto* either = dyn_cast<PossiblyDisjointInst>(instruction);
    if (isa<ZExtInst>(instruction) && instruction->hasNonNeg())
      replace(*instruction, builder.CreateSExt(instruction->getOperand(0), instruction->getType()));
    else if (either && either->isDisjoint() && !either->getType()->isIntegerTy(1))
      replace(*instruction, builder.CreateAdd(either->getOperand(0), either->getOperand(1)));
  }
}

}  // namespace

Error simplify_control_flow(codegen::Kernel& kernel) {
  Module& module = *kernel.module;
  if (auto error = codegen::run_llvm_passes(module, "function(lower-switch,fix-irreducible)"))
    return error;
  for (Function* entry : entry_points(module)) removeUnreachableBlocks(*entry);
  for (UnreachableInst* end : all_of_class<UnreachableInst>(module))
    replace(*end, Builder{end}.CreateRetVoid());

  restore_signed_arithmetic(module);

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
