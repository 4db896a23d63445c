#include "codegen/passes/closure_slots.hpp"

#include "codegen/builtins.hpp"

#include <llvm/IR/IRBuilder.h>

namespace falx::codegen {
namespace {

/// `memory` holds the closure from the byte `start` on.
void read_from(llvm::Module& module, Builtin slot, llvm::Value& memory, std::uint64_t start) {
  for (llvm::CallInst* call : calls_to(module, slot)) {
    llvm::IRBuilder<> builder{call};
    const auto offset = llvm::cast<llvm::ConstantInt>(call->getArgOperand(0))->getZExtValue();
    llvm::Value* place = builder.CreateInBoundsPtrAdd(&memory, builder.getInt64(offset - start));
    call->replaceAllUsesWith(
        slot == Builtin::closure_variable ? builder.CreateLoad(call->getType(), place) : place);
    call->eraseFromParent();
  }
}

}  // namespace

void fold_specialization_constants(Kernel& kernel, llvm::StringRef values) {
  llvm::Module& module = *kernel.module;
  // Padding in front keeps each value as aligned as it is in the closure.
  const llvm::Align alignment{kernel.table.closure_alignment};
  const std::uint64_t first = kernel.table.closure_size - values.size();
  const std::uint64_t start = llvm::alignDown(first, alignment.value());
  llvm::Constant* bytes = llvm::ConstantDataArray::getString(
      module.getContext(), std::string(first - start, '\0') + values.str(), /*AddNull=*/false);
  auto* table = new llvm::GlobalVariable(module, bytes->getType(), /*isConstant=*/true,
                                         llvm::GlobalValue::InternalLinkage, bytes, "specialized");
  table->setAlignment(alignment);
  read_from(module, Builtin::closure_constant, *table, start);
}

llvm::Error read_closure_slots(Kernel& kernel) {
  for (const Builtin slot : closure_slots) {
    // A call elsewhere is in a function that cannot be inlined, which check-rules will report.
    for (llvm::CallInst* call : calls_to(*kernel.module, slot)) {
      if (call->getFunction() == &kernel.entry()) continue;
      call->replaceAllUsesWith(llvm::PoisonValue::get(call->getType()));
      call->eraseFromParent();
    }
    read_from(*kernel.module, slot, *kernel.entry().getArg(0), 0);
  }
  return llvm::Error::success();
}

}  // namespace falx::codegen
