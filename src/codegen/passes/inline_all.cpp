#include "codegen/passes/inline_all.hpp"

#include "codegen/builtins.hpp"
#include "codegen/pipeline.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>

namespace falx::codegen {

void fold_is_device(llvm::Function& function) {
  llvm::SmallVector<llvm::Instruction*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (const auto builtin = called_builtin(instruction);
        builtin == Builtin::is_device || builtin == Builtin::is_outlined)
      calls.push_back(&instruction);
  for (llvm::Instruction* call : calls) {
    call->replaceAllUsesWith(llvm::ConstantInt::getTrue(call->getType()));
    call->eraseFromParent();
  }
}

llvm::Error inline_all(Kernel& kernel) {
  const llvm::Function* entry = &kernel.entry();
  for (llvm::GlobalObject& object : kernel.module->global_objects()) {
    if (object.isDeclaration() || &object == entry) continue;
    object.setLinkage(llvm::GlobalValue::InternalLinkage);
    object.setComdat(nullptr);
  }
  for (llvm::Function& function : *kernel.module) {
    fold_is_device(function);
    if (!function.isDeclaration() && &function != entry)
      function.addFnAttr(llvm::Attribute::AlwaysInline);
  }
  // `devirt` goes round again when a function pointer turns out to be a constant.
  return run_llvm_passes(*kernel.module,
                         "cgscc(devirt<8>(inline<only-mandatory>,function("
                         "sroa<modify-cfg>,instsimplify,simplifycfg))),"
                         "function(lower-expect,lower-constant-intrinsics,sroa<modify-cfg>,"
                         "instsimplify,simplifycfg)");
}

}  // namespace falx::codegen
