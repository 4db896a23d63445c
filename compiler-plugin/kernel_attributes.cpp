#include "kernel_attributes.hpp"

#include "attribute_names.hpp"
#include "report.hpp"
#include "user_code.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>

#include <span>

namespace falx::plugin {
namespace {

using Values = llvm::ArrayRef<std::int64_t>;

/// `arguments` holds one falx::AttributeValues.
std::vector<std::int64_t> read_values(llvm::GlobalVariable& arguments) {
  const auto word = [&](std::int64_t index) {
    llvm::Constant* value = llvm::ConstantFoldLoadFromConst(
        arguments.getInitializer(), llvm::Type::getInt64Ty(arguments.getContext()),
        llvm::APInt(64, 8 * index), arguments.getDataLayout());
    return llvm::cast<llvm::ConstantInt>(value)->getSExtValue();
  };
  std::vector<std::int64_t> values;
  for (std::int64_t index = 1; index <= word(0); ++index) values.push_back(word(index));
  return values;
}

/// Returns what is wrong with the arguments, or nothing.
std::string set_sizes(std::span<std::uint32_t> axes, Values sizes) {
  if (sizes.empty() || sizes.size() > axes.size())
    return axes.size() == 1 ? "takes one argument" : "takes one, two or three arguments";
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const std::int64_t size = axis < sizes.size() ? sizes[sizes.size() - 1 - axis] : 1;
    if (size <= 0) return "needs a positive size, not " + std::to_string(size);
    // No device takes the largest size, so one beyond it fails at launch in the same way.
    const auto stored = static_cast<std::uint32_t>(std::min<std::int64_t>(size, UINT32_MAX));
    if (axes[axis] != 0 && axes[axis] != stored) return "is given twice, with different sizes";
    axes[axis] = stored;
  }
  return {};
}

std::string apply(KernelImage& table, llvm::StringRef name, Values values) {
  if (name == sub_group_size_attribute)
    return set_sizes({&table.required_sub_group_size, 1}, values);
  if (name == group_size_attribute) return set_sizes(table.required_group_size, values);
  if (name == group_size_hint_attribute) return set_sizes(table.group_size_hint, values);
  for (const std::int64_t aspect : values) {
    if (aspect < 0 || aspect >= 32) return "takes values of sycl::aspect";
    table.required_aspects |= 1U << aspect;
  }
  return {};
}

}  // namespace

KernelAttributes::KernelAttributes(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (function.getIntrinsicID() != llvm::Intrinsic::var_annotation) continue;
    for (llvm::User* user : llvm::make_early_inc_range(function.users())) {
      auto* call = llvm::cast<llvm::CallInst>(user);
      if (take(call->getFunction(), *call->getArgOperand(1), *call->getArgOperand(4)))
        call->eraseFromParent();
    }
  }

  llvm::GlobalVariable* list = module.getNamedGlobal("llvm.global.annotations");
  if (!list) return;
  std::vector<llvm::Constant*> others;
  for (llvm::Value* operand : list->getInitializer()->operand_values()) {
    auto* row = llvm::cast<llvm::Constant>(operand);
    if (!take(llvm::dyn_cast<llvm::Function>(row->getOperand(0)), *row->getOperand(1),
              *row->getOperand(4)))
      others.push_back(row);
  }
  if (others.empty()) {
    list->eraseFromParent();
    return;
  }
  list->replaceInitializer(llvm::ConstantArray::get(
      llvm::ArrayType::get(others.front()->getType(), others.size()), others));
}

bool KernelAttributes::take(const llvm::Function* function, const llvm::Value& text,
                            llvm::Value& arguments) {
  llvm::StringRef name;
  if (!llvm::getConstantStringInfo(&text, name) || !name.consume_front(annotation_prefix))
    return false;
  if (name == external_attribute || name == import_attribute) {
    (name == external_attribute ? externals_ : imports_).insert(function);
    return true;
  }
  if (name.consume_front(key_attribute)) {
    const auto [key, captures] = name.split(' ');
    keys_[function] = {key.str(), captures.str()};
    return true;
  }
  auto* values = llvm::dyn_cast<llvm::GlobalVariable>(&arguments);
  if (!values) return false;
  attributes_[function].push_back({name.str(), read_values(*values)});
  return true;
}

std::optional<std::uint32_t> KernelAttributes::aspects_of(const llvm::Function& function) const {
  const auto found = attributes_.find(&function);
  if (found == attributes_.end()) return std::nullopt;
  std::optional<std::uint32_t> aspects;
  for (const auto& [name, values] : found->second) {
    KernelImage table{};
    if (name == device_has_attribute && apply(table, name, values).empty())
      aspects = aspects.value_or(0) | table.required_aspects;
  }
  return aspects;
}

void KernelAttributes::fill(KernelImage& table, const llvm::Function& entry) const {
  if (attributes_.empty()) return;
  for (const llvm::Function* function : outermost_functions(entry)) {
    const auto found = attributes_.find(function);
    if (found == attributes_.end()) continue;
    for (const auto& [name, values] : found->second)
      if (const std::string problem = apply(table, name, values); !problem.empty())
        report_error(*function, "the kernel attribute '" + llvm::Twine{name} + "' " + problem);
    if (is_users(*function)) return;
  }
}

}  // namespace falx::plugin
