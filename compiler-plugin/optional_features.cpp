#include "optional_features.hpp"

#include "codegen/builtins.hpp"
#include "report.hpp"

#include <sycl/aspect.hpp>

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

namespace falx::plugin {
namespace {

using codegen::Builtin;

template <llvm::Type::TypeID Type>
bool has_type(const llvm::Instruction& instruction) {
  const auto is_of_type = [](const llvm::Value* value) {
    return value->getType()->getScalarType()->getTypeID() == Type;
  };
  return is_of_type(&instruction) || llvm::any_of(instruction.operand_values(), is_of_type);
}

bool is_atomic64(const llvm::Instruction& instruction) {
  const auto builtin = codegen::called_builtin(instruction);
  return builtin == Builtin::atomic_64 || builtin == Builtin::compare_exchange_64;
}

struct Feature {
  sycl::aspect aspect;
  const char* name;
  bool (*is_used_by)(const llvm::Instruction&);
};

constexpr Feature features[] = {
    {sycl::aspect::fp16, "fp16", has_type<llvm::Type::HalfTyID>},
    {sycl::aspect::fp64, "fp64", has_type<llvm::Type::DoubleTyID>},
    {sycl::aspect::atomic64, "atomic64", is_atomic64},
};

bool uses(const llvm::Function& function, const Feature& feature) {
  llvm::SetVector<const llvm::Function*> reached;
  reached.insert(&function);
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (const llvm::Instruction& instruction : llvm::instructions(*reached[next])) {
      if (feature.is_used_by(instruction)) return true;
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      if (call && call->getCalledFunction()) reached.insert(call->getCalledFunction());
    }
  return false;
}

}  // namespace

std::uint32_t declared_aspects(const Outlined& outlined, const KernelAttributes& attributes,
                               llvm::DenseSet<const llvm::Function*>& checked) {
  std::uint32_t all = 0;
  for (const auto& [copy, original] : outlined.originals) {
    const auto* function = llvm::dyn_cast<llvm::Function>(original);
    const auto aspects = function ? attributes.aspects_of(*function) : std::nullopt;
    if (!aspects) continue;
    all |= *aspects;
    if (!checked.insert(function).second) continue;
    for (const Feature& feature : features)
      if ((*aspects >> static_cast<int>(feature.aspect) & 1) == 0 &&
          uses(*llvm::cast<llvm::Function>(copy), feature))
        report_warning(*function, llvm::Twine{"this function needs sycl::aspect::"} + feature.name +
                                      ", which its device_has does not list; add it there");
  }
  return all;
}

}  // namespace falx::plugin
