#include "codegen/passes/drop_unused.hpp"

#include "codegen/pipeline.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace falx::codegen {
namespace {

struct NullForGlobals final : llvm::ValueMaterializer {
  llvm::Value* materialize(llvm::Value* value) override {
    if (!llvm::isa<llvm::GlobalValue>(value)) return nullptr;
    return llvm::Constant::getNullValue(value->getType());
  }
};

void clear_virtual_tables(llvm::Module& module) {
  NullForGlobals nulls;
  llvm::ValueToValueMapTy map;
  for (llvm::GlobalVariable& global : module.globals()) {
    const llvm::StringRef name = global.getName();
    if (global.hasInitializer() && (name.starts_with("_ZTV") || name.starts_with("_ZTC")))
      global.setInitializer(
          llvm::MapValue(global.getInitializer(), map, llvm::RF_None, nullptr, &nulls));
  }
}

}  // namespace

llvm::Error drop_unused(Kernel& kernel) {
  clear_virtual_tables(*kernel.module);
  for (auto& instruction : llvm::make_early_inc_range(llvm::instructions(kernel.entry())))
    if (instruction.isLifetimeStartOrEnd()) instruction.eraseFromParent();
  return run_llvm_passes(*kernel.module, "function(dce),globaldce");
}

}  // namespace falx::codegen
