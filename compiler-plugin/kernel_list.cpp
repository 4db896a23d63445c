#include "kernel_list.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace falx::plugin {
namespace {

/// Users' priorities start at 101.
constexpr int before_users = 100;

llvm::GlobalVariable* add_array(llvm::Module& module, llvm::ArrayRef<llvm::Constant*> pointers,
                                llvm::StringRef name) {
  auto* type = llvm::ArrayType::get(pointers.front()->getType(), pointers.size());
  return new llvm::GlobalVariable(module, type, /*isConstant=*/false,
                                  llvm::GlobalValue::InternalLinkage,
                                  llvm::ConstantArray::get(type, pointers), name);
}

llvm::Function* add_caller(llvm::StringRef callee, llvm::GlobalVariable& list) {
  llvm::Module& module = *list.getParent();
  llvm::IRBuilder<> builder{module.getContext()};
  auto* caller = llvm::Function::createWithDefaultAttr(
      llvm::FunctionType::get(builder.getVoidTy(), false), llvm::GlobalValue::InternalLinkage, 0,
      callee + ".caller", &module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", caller));
  builder.CreateCall(module.getOrInsertFunction(callee, builder.getVoidTy(), list.getType()),
                     &list);
  builder.CreateRetVoid();
  return caller;
}

}  // namespace

void list_kernels(llvm::Module& module, std::vector<llvm::Constant*> descriptors) {
  auto* null = llvm::Constant::getNullValue(llvm::PointerType::getUnqual(module.getContext()));
  descriptors.push_back(null);
  llvm::GlobalVariable* kernels = add_array(module, descriptors, "__falx_kernels");
  llvm::GlobalVariable* list = add_array(module, {kernels, null}, "__falx_kernel_list");
  llvm::appendToGlobalCtors(module, add_caller("__falx_add_kernels", *list), before_users);
  llvm::appendToGlobalDtors(module, add_caller("__falx_remove_kernels", *list), before_users);
}

}  // namespace falx::plugin
