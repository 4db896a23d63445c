#include "device_module.hpp"

#include "attribute_names.hpp"
#include "report.hpp"
#include "user_code.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace falx::plugin {
namespace {

struct ToHost final : llvm::ValueMaterializer {
  explicit ToHost(llvm::Module& module) : host{module} {}

  llvm::Value* materialize(llvm::Value* value) override {
    auto* global = llvm::dyn_cast<llvm::GlobalValue>(value);
    return global ? &in_host(*global, host) : nullptr;
  }

  llvm::Module& host;
};

void define_like(llvm::GlobalVariable& copy, const llvm::GlobalVariable& original) {
  llvm::Module& host = *copy.getParent();
  copy.copyAttributesFrom(&original);
  copy.setLinkage(original.getLinkage());
  copy.setConstant(original.isConstant());
  if (original.hasComdat()) copy.setComdat(host.getOrInsertComdat(copy.getName()));
  // The value may lead back to the variable, which must then count as defined.
  copy.setInitializer(llvm::Constant::getNullValue(copy.getValueType()));
  llvm::ValueToValueMapTy known;
  ToHost to_host{host};
  copy.replaceInitializer(
      llvm::MapValue(original.getInitializer(), known, llvm::RF_None, nullptr, &to_host));
}

}  // namespace

std::unique_ptr<DeviceModule> DeviceModule::take_from(llvm::Module& host,
                                                      const KernelAttributes& host_attributes) {
  llvm::GlobalVariable* variable = host.getNamedGlobal(device_module_name);
  if (!variable) return nullptr;
  const llvm::StringRef bitcode =
      llvm::cast<llvm::ConstantDataArray>(variable->getInitializer())->getRawDataValues();
  auto module = llvm::cantFail(llvm::parseBitcodeFile({bitcode, "device"}, host.getContext()));
  variable->eraseFromParent();
  return std::make_unique<DeviceModule>(std::move(module), host_attributes);
}

DeviceModule::DeviceModule(std::unique_ptr<llvm::Module> module,
                           const KernelAttributes& host_attributes)
    : module_{std::move(module)}, attributes_{*module_}, host_attributes_{host_attributes} {
  for (llvm::Function& function : *module_)
    if (const auto found = attributes_.keys().find(&function); found != attributes_.keys().end())
      by_key_[found->second.key] = &function;
  for (const auto& [entry, kernel] : host_attributes.keys())
    claimed_.insert(by_key_.lookup(kernel.key));
}

llvm::Function* DeviceModule::counterpart(const llvm::Function& host_entry) const {
  const KernelKey on_host = host_attributes_.keys().lookup(&host_entry);
  llvm::Function* entry = by_key_.lookup(on_host.key);
  // Each branch of an #if may have a lambda of its own for one launch.
  if (llvm::Function* namesake = module_->getFunction(host_entry.getName());
      !entry && !claimed_.contains(namesake))
    entry = namesake;
  if (!entry) {
    report_warning(*place_of_kernel(&host_entry),
                   "this kernel is not there when __SYCL_DEVICE_ONLY__ is defined, so all that it "
                   "calls takes the host's branches; launch it outside the #if");
    return nullptr;
  }
  if (const std::string captures = attributes_.keys().lookup(entry).captures;
      captures != on_host.captures)
    report_error(*place_of_kernel(&host_entry),
                 "this kernel captures " + captures +
                     " when __SYCL_DEVICE_ONLY__ is defined, and " + on_host.captures +
                     " when it is not; list the captures, and give their types one layout");
  return entry;
}

llvm::GlobalValue& in_host(llvm::GlobalValue& global, llvm::Module& host) {
  if (global.getParent() == &host) return global;
  // The name of a private one, such as `.str.3`, depends on the rest of the file.
  llvm::GlobalValue* copy =
      global.hasPrivateLinkage() ? nullptr : host.getNamedValue(global.getName());
  constexpr auto external = llvm::GlobalValue::ExternalLinkage;
  if (!copy) {
    if (auto* type = llvm::dyn_cast<llvm::FunctionType>(global.getValueType()))
      copy = llvm::Function::Create(type, external, global.getName(), host);
    else
      copy = new llvm::GlobalVariable{host,    global.getValueType(), false, external,
                                      nullptr, global.getName()};
    copy->setVisibility(global.getVisibility());
  }
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
  if (variable && variable->hasInitializer() && copy->isDeclaration())
    define_like(*llvm::cast<llvm::GlobalVariable>(copy), *variable);
  return *copy;
}

}  // namespace falx::plugin
