#include "codegen/passes/lower_failures.hpp"

#include "codegen/builtins.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>

namespace falx::codegen {
namespace {

constexpr llvm::StringLiteral failure_names[] = {
    "__assert_fail",  "__assert",  "abort",          "_ZSt9terminatev", "__cxa_pure_virtual",
    "llvm.debugtrap", "llvm.trap", "llvm.ubsantrap", "__falx_trap",
};

/// libstdc++ and libc++ throw and assert only in functions with such names.
constexpr llvm::StringLiteral library_failure_words[] = {"__throw_", "__glibcxx_assert_fail",
                                                         "__libcpp_verbose_abort"};

bool is_failure(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (!call || !call->getCalledFunction()) return false;
  const llvm::StringRef name = call->getCalledFunction()->getName();
  if (llvm::is_contained(failure_names, name)) return true;
  return (name.starts_with("_ZSt") || name.starts_with("_ZNSt")) &&
         llvm::any_of(library_failure_words, [&](auto word) { return name.contains(word); });
}

}  // namespace

void trap_on_failures(llvm::Function& function) {
  for (llvm::BasicBlock& block : function) {
    const auto failure = llvm::find_if(block, is_failure);
    if (failure == block.end()) continue;
    llvm::IRBuilder<> builder{&*failure};
    builder.CreateCall(
        function.getParent()->getOrInsertFunction(name_of(Builtin::trap), builder.getVoidTy()));
    llvm::changeToUnreachable(&*failure);
  }
}

llvm::Error lower_failures(Kernel& kernel) {
  for (llvm::Function& function : *kernel.module) trap_on_failures(function);
  return llvm::Error::success();
}

llvm::Error return_after_traps(Kernel& kernel) {
  for (llvm::BasicBlock& block : kernel.entry()) {
    if (!llvm::isa<llvm::UnreachableInst>(block.getTerminator())) continue;
    block.getTerminator()->eraseFromParent();
    llvm::ReturnInst::Create(block.getContext(), &block);
  }
  return llvm::Error::success();
}

}  // namespace falx::codegen
