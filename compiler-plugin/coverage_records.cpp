#include "coverage_records.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/MD5.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace falx::plugin {
namespace {

constexpr llvm::StringLiteral record_prefix = "__covrec_";
constexpr llvm::StringLiteral file_names = "__llvm_coverage_mapping";

llvm::StringRef text_of(const llvm::GlobalVariable& name) {
  return llvm::cast<llvm::ConstantDataArray>(name.getInitializer())->getAsString();
}

/// The `u` is for a function that is used, and so has counters.
std::string record_for(llvm::StringRef name) {
  return (record_prefix + llvm::utohexstr(llvm::MD5Hash(name)) + "u").str();
}

llvm::GlobalVariable* add_like(const llvm::GlobalVariable& original, llvm::Constant* value,
                               const llvm::Twine& name, llvm::Module& to) {
  auto* copy = new llvm::GlobalVariable{
      to, value->getType(), /*isConstant=*/true, llvm::GlobalValue::PrivateLinkage, value, name};
  copy->setSection(original.getSection());
  copy->setAlignment(original.getAlign());
  return copy;
}

}  // namespace

bool is_name_of_counters(const llvm::GlobalVariable& variable) {
  return variable.getName().starts_with("__profn_");
}

llvm::GlobalVariable* copy_counters(llvm::GlobalVariable& name, llvm::StringRef suffix,
                                    llvm::Module& to) {
  llvm::Module& from = *name.getParent();
  const std::string text = (text_of(name) + suffix).str();
  if (const llvm::GlobalVariable* record = from.getNamedGlobal(record_for(text_of(name)))) {
    auto* regions = llvm::cast<llvm::ConstantStruct>(record->getInitializer());
    llvm::SmallVector<llvm::Constant*> fields;
    for (llvm::Value* field : regions->operands())
      fields.push_back(llvm::cast<llvm::Constant>(field));
    fields[0] = llvm::ConstantInt::get(fields[0]->getType(), llvm::MD5Hash(text));
    llvm::appendToUsed(to, add_like(*record, llvm::ConstantStruct::get(regions->getType(), fields),
                                    record_for(text), to));

    auto* files = from.getNamedGlobal(file_names);
    if (const std::string copied = (file_names + suffix).str(); !to.getNamedGlobal(copied))
      llvm::appendToUsed(to, add_like(*files, files->getInitializer(), copied, to));
  }
  return add_like(name, llvm::ConstantDataArray::getString(to.getContext(), text, false),
                  name.getName() + suffix, to);
}

void drop_records_of_deleted_functions(llvm::Module& module) {
  if (!module.getNamedGlobal(file_names)) return;
  llvm::SmallPtrSet<llvm::Constant*, 8> orphans;
  for (llvm::GlobalVariable& variable : module.globals())
    if (variable.getName().starts_with(record_prefix) && variable.getName().ends_with("u"))
      orphans.insert(&variable);
  for (const llvm::GlobalVariable& variable : module.globals())
    if (is_name_of_counters(variable))
      orphans.erase(module.getNamedGlobal(record_for(text_of(variable))));

  llvm::removeFromUsedLists(module, [&](llvm::Constant* used) { return orphans.contains(used); });
  for (llvm::Constant* record : orphans)
    llvm::cast<llvm::GlobalVariable>(record)->eraseFromParent();
}

}  // namespace falx::plugin
