#include "copy_to_host.hpp"

#include "coverage_records.hpp"
#include "device_module.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace falx::plugin {
namespace {

constexpr llvm::StringLiteral copy_suffix = ".device";

}  // namespace

HostCopier::HostCopier(llvm::Module& device, llvm::Module& host) : host_{host} {
  if (const auto* units = device.getNamedMetadata("llvm.dbg.cu"))
    copies_.MD()[units->getOperand(0)].reset(host.getNamedMetadata("llvm.dbg.cu")->getOperand(0));
}

void HostCopier::share(llvm::GlobalValue& constant) {
  llvm::GlobalValue& own = in_host(constant, host_);
  // Dead code of an earlier kernel may have led to a copy.
  if (llvm::Value* copy = copies_.lookup(&constant); copy && copy != &own)
    copy->replaceAllUsesWith(&own);
  copies_[&constant] = &own;
}

void HostCopier::allow_missing(llvm::Function& function) {
  llvm::GlobalValue& own = in_host(function, host_);
  if (own.isDeclaration() && own.use_empty())
    own.setLinkage(llvm::GlobalValue::ExternalWeakLinkage);
}

llvm::Function& HostCopier::copy(llvm::Function& function) {
  llvm::Value* copy = llvm::MapValue(&function, copies_, llvm::RF_None, nullptr, this);
  while (!undefined_.empty())
    for (llvm::GlobalObject* original : std::exchange(undefined_, {})) define(*original);
  return *llvm::cast<llvm::Function>(copy);
}

bool HostCopier::can_divert(const llvm::Function& function) const {
  const llvm::Function* own = host_.getFunction(function.getName());
  return own && !own->isDeclaration() && own->getFunctionType() == function.getFunctionType();
}

void HostCopier::divert_kernels(llvm::Function& function) {
  llvm::Function* own = host_.getFunction(function.getName());
  llvm::BasicBlock& start = own->getEntryBlock();
  llvm::BasicBlock* on_host = start.splitBasicBlock(start.getFirstNonPHIOrDbgOrAlloca());
  auto* in_kernel = llvm::BasicBlock::Create(host_.getContext(), "", own);
  start.getTerminator()->eraseFromParent();

  llvm::IRBuilder<> builder{&start};
  if (llvm::DISubprogram* source = own->getSubprogram())
    builder.SetCurrentDebugLocation(llvm::DILocation::get(host_.getContext(), 0, 0, source));
  builder.CreateCondBr(
      builder.CreateCall(host_.getOrInsertFunction("__falx_is_device", builder.getInt1Ty())),
      in_kernel, on_host);
  builder.SetInsertPoint(in_kernel);
  llvm::CallInst* call = builder.CreateCall(
      &copy(function), llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(own->args())));
  call->setAttributes(function.getAttributes().removeFnAttributes(host_.getContext()));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
}

llvm::Value* HostCopier::materialize(llvm::Value* value) {
  if (auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(value)) {
    value = alias->getAliaseeObject();
    if (llvm::Value* known = copies_.lookup(value)) return known;
  }
  if (auto* function = llvm::dyn_cast<llvm::Function>(value))
    return copies_[value] = declare(*function);
  if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(value))
    return copies_[value] = declare(*variable);
  return nullptr;
}

llvm::GlobalValue* HostCopier::declare(llvm::Function& original) {
  if (original.isDeclaration()) return &in_host(original, host_);
  undefined_.push_back(&original);
  return llvm::Function::Create(original.getFunctionType(), llvm::GlobalValue::InternalLinkage,
                                original.getName() + copy_suffix, host_);
}

llvm::GlobalValue* HostCopier::declare(llvm::GlobalVariable& original) {
  if (is_name_of_counters(original)) return copy_counters(original, copy_suffix, host_);
  if (!original.isConstant() || original.isDeclaration()) return &in_host(original, host_);
  undefined_.push_back(&original);
  auto* copy = new llvm::GlobalVariable{host_,
                                        original.getValueType(),
                                        /*isConstant=*/true,
                                        llvm::GlobalValue::InternalLinkage,
                                        nullptr,
                                        original.getName() + copy_suffix};
  copy->setAlignment(original.getAlign());
  copy->setUnnamedAddr(original.getUnnamedAddr());
  return copy;
}

void HostCopier::define(llvm::GlobalObject& original) {
  if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&original)) {
    llvm::Constant* value =
        llvm::MapValue(variable->getInitializer(), copies_, llvm::RF_None, nullptr, this);
    return llvm::cast<llvm::GlobalVariable>(copies_[variable])->setInitializer(value);
  }
  auto& function = llvm::cast<llvm::Function>(original);
  auto* copy = llvm::cast<llvm::Function>(copies_[&function]);
  for (const llvm::Argument& argument : function.args())
    copies_[&argument] = copy->getArg(argument.getArgNo());
  llvm::SmallVector<llvm::ReturnInst*> returns;
  llvm::CloneFunctionInto(copy, &function, copies_, llvm::CloneFunctionChangeType::ClonedModule,
                          returns, "", nullptr, nullptr, this);
  copy->setLinkage(llvm::GlobalValue::InternalLinkage);  // This resets the copied visibility.
}

}  // namespace falx::plugin
