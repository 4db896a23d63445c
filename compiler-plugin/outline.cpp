#include "outline.hpp"

#include "codegen/passes/attributes.hpp"
#include "strip_host_code.hpp"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace falx::plugin {
namespace {

using codegen::DebugInfo;
using llvm::GlobalValue;

/// LLVM's CloneModule walks the whole file, and CloneFunctionInto all of its debug information.
/// Here a global is declared when first named, and defined only if a use survives stripping.
class Outliner final : llvm::ValueMaterializer {
public:
  Outliner(const llvm::Module& host, DebugInfo debug_info)
      : module_{std::make_unique<llvm::Module>(codegen::entry_name, host.getContext())},
        debug_info_{debug_info} {
    module_->setTargetTriple(host.getTargetTriple());
    module_->setDataLayout(host.getDataLayout());
    if (debug_info == DebugInfo::keep) map_compile_units(host);
  }

  Outlined outline(llvm::Function& entry) {
    auto* copy = llvm::cast<llvm::Function>(mapper_.mapValue(entry));
    undefined_.clear();
    originals_[copy] = &entry;
    define(*copy, entry);
    copy->setName(codegen::entry_name);
    copy->setLinkage(GlobalValue::ExternalLinkage);
    copy->setDSOLocal(false);

    while (define_what_is_used()) {
    }
    for (const auto& [unused, original] : undefined_) unused->eraseFromParent();
    return {std::move(module_), std::move(originals_)};
  }

private:
  /// The host's compile unit lists every global and type of the file; the kernel's lists none.
  void map_compile_units(const llvm::Module& host) {
    const auto* units = host.getNamedMetadata("llvm.dbg.cu");
    if (!units) return;
    module_->addModuleFlag(llvm::Module::Warning, "Debug Info Version",
                           llvm::DEBUG_METADATA_VERSION);
    for (const llvm::MDNode* node : units->operands()) {
      const auto* unit = llvm::cast<llvm::DICompileUnit>(node);
      map_.MD()[unit].reset(llvm::DIBuilder{*module_}.createCompileUnit(
          unit->getSourceLanguage(), unit->getFile(), unit->getProducer(), unit->isOptimized(),
          /*Flags=*/"", /*RV=*/0, /*SplitName=*/"", unit->getEmissionKind()));
    }
  }

  llvm::Value* materialize(llvm::Value* value) override {
    auto* global = llvm::dyn_cast<GlobalValue>(value);
    if (!global) return nullptr;
    if (auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(global)) global = alias->getAliaseeObject();
    llvm::GlobalObject*& copy = declared_[global];
    if (!copy) {
      copy = declare(*global);
      undefined_.emplace_back(copy, global);
    }
    return copy;
  }

  llvm::GlobalObject* declare(const GlobalValue& original) {
    if (auto* type = llvm::dyn_cast<llvm::FunctionType>(original.getValueType())) {
      auto* copy =
          llvm::Function::Create(type, GlobalValue::ExternalLinkage, original.getName(), *module_);
      if (const auto* function = llvm::dyn_cast<llvm::Function>(&original)) {
        copy->setAttributes(function->getAttributes());
        copy->setCallingConv(function->getCallingConv());
      }
      codegen::strip_host_attributes(*copy);
      return copy;
    }
    const auto& variable = llvm::cast<llvm::GlobalVariable>(original);
    // The number in a name such as `.str.12` depends on the rest of the file.
    const llvm::StringRef name = variable.hasPrivateLinkage() ? "constant" : variable.getName();
    auto* copy = new llvm::GlobalVariable(
        *module_, variable.getValueType(), variable.isConstant(), GlobalValue::ExternalLinkage,
        nullptr, name, nullptr, variable.getThreadLocalMode(), variable.getAddressSpace());
    copy->setAlignment(variable.getAlign());
    copy->setUnnamedAddr(variable.getUnnamedAddr());
    return copy;
  }

  bool define_what_is_used() {
    bool changed = false;
    for (const auto& [copy, original] : std::exchange(undefined_, {})) {
      copy->removeDeadConstantUsers();
      if (copy->use_empty()) {
        undefined_.emplace_back(copy, original);
        continue;
      }
      changed = true;
      originals_[copy] = original;
      if (original->isDeclaration()) continue;
      if (auto* function = llvm::dyn_cast<llvm::Function>(original))
        define(*llvm::cast<llvm::Function>(copy), *function);
      if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(original))
        define(*llvm::cast<llvm::GlobalVariable>(copy), *variable);
    }
    return changed;
  }

  void define(llvm::GlobalVariable& copy, const llvm::GlobalVariable& original) {
    if (!original.isConstant()) return;
    copy.setInitializer(mapper_.mapConstant(*original.getInitializer()));
    copy.setLinkage(GlobalValue::InternalLinkage);
  }

  void define(llvm::Function& copy, const llvm::Function& original) {
    for (const llvm::Argument& argument : original.args())
      map_[&argument] = copy.getArg(argument.getArgNo());
    for (const llvm::BasicBlock& block : original)
      map_[&block] = llvm::CloneBasicBlock(&block, map_, "", &copy);
    copy.setSubprogram(original.getSubprogram());
    if (debug_info_ == DebugInfo::strip) llvm::stripDebugInfo(copy);
    mapper_.remapFunction(copy);
    copy.setLinkage(GlobalValue::InternalLinkage);
    strip_host_code(copy);
  }

  std::unique_ptr<llvm::Module> module_;
  llvm::MapVector<llvm::GlobalObject*, GlobalValue*> originals_;
  DebugInfo debug_info_;
  llvm::ValueToValueMapTy map_;
  llvm::ValueMapper mapper_{map_, llvm::RF_None, nullptr, this};
  llvm::DenseMap<const GlobalValue*, llvm::GlobalObject*> declared_;
  std::vector<std::pair<llvm::GlobalObject*, GlobalValue*>> undefined_;  ///< Copy and original.
};

}  // namespace

Outlined outline_kernel(llvm::Function& entry, DebugInfo debug_info) {
  return Outliner{*entry.getParent(), debug_info}.outline(entry);
}

HiddenVariableLists::HiddenVariableLists(llvm::Module& host) {
  for (const llvm::Function& function : host) {
    llvm::DISubprogram* source = function.getSubprogram();
    if (!source || source->getRetainedNodes().empty()) continue;
    lists_.emplace_back(source, source->getRetainedNodes());
    source->replaceRetainedNodes({});
  }
}

HiddenVariableLists::~HiddenVariableLists() {
  for (const auto& [source, list] : lists_) source->replaceRetainedNodes(list);
}

}  // namespace falx::plugin
