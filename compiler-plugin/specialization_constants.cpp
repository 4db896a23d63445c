#include "specialization_constants.hpp"

#include "codegen/builtins.hpp"

#include <llvm/IR/IRBuilder.h>

namespace falx::plugin {

using codegen::Builtin;

std::vector<PlacedConstant> place_specialization_constants(Outlined& outlined, KernelImage& table) {
  llvm::Module& module = *outlined.module;
  std::vector<PlacedConstant> placed;
  for (llvm::CallInst* call : calls_to(module, Builtin::specialization_constant)) {
    const auto number = [&](unsigned index) -> std::uint32_t {
      return llvm::cast<llvm::ConstantInt>(call->getArgOperand(index))->getZExtValue();
    };
    auto* copy = llvm::cast<llvm::GlobalVariable>(call->getArgOperand(1));
    llvm::Constant* id = outlined.originals.lookup(copy);
    auto known = std::ranges::find(placed, id, &PlacedConstant::id);
    if (known == placed.end())
      known = placed.insert(known, {id, extend_closure(table, number(2), number(3)), number(2)});

    llvm::IRBuilder<> builder{call};
    call->replaceAllUsesWith(
        builder.CreateCall(module.getOrInsertFunction(name_of(Builtin::closure_constant),
                                                      call->getType(), builder.getInt32Ty()),
                           builder.getInt32(known->offset)));
    call->eraseFromParent();
    if (copy->use_empty()) {
      outlined.originals.erase(copy);
      copy->eraseFromParent();
    }
  }
  return placed;
}

}  // namespace falx::plugin
