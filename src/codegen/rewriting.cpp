#include "codegen/rewriting.hpp"

namespace falx::codegen {
using namespace llvm;

void replace(Instruction& old, Value* replacement) {
  if (!old.use_empty()) old.replaceAllUsesWith(replacement);
  old.eraseFromParent();
}

Function& move_body(Function& old, ArrayRef<Type*> parameters) {
  auto* type = FunctionType::get(old.getReturnType(), parameters, false);
  Function* function = Function::Create(type, Function::ExternalLinkage, "", old.getParent());
  function->takeName(&old);
  function->splice(function->begin(), &old);
  function->setConvergent();
  function->setDoesNotThrow();
  return *function;
}

}  // namespace falx::codegen
