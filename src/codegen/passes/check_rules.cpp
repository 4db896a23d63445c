#include "codegen/passes/check_rules.hpp"

#include "codegen/builtins.hpp"
#include "codegen/passes/attributes.hpp"
#include "codegen/passes/prepare.hpp"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Analysis/InlineCost.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>

namespace falx::codegen {
namespace {

/// Completes "a kernel cannot ...".
using Fault = std::optional<std::string>;

constexpr char throws[] = "throw an exception; report the failure through memory, or use assert";
constexpr char allocates[] =
    "allocate or free memory; allocate on the host, with sycl::malloc_device or a buffer";
constexpr char uses_rtti[] = "use typeid or dynamic_cast; keep the type's tag in a member";
constexpr char initializes_static[] =
    "initialize a static variable at run time; make the variable constexpr";
constexpr char prints[] = "call printf; call sycl::ext::oneapi::experimental::printf";
constexpr char uses_thread_local[] = "use a thread_local variable; use a local variable";

struct KnownSymbol {
  llvm::StringLiteral name;  ///< A `*` at the end stands for any text.
  const char* fault;
};

constexpr KnownSymbol known_symbols[] = {
    {"__cxa_allocate_exception", throws},
    {"__cxa_throw", throws},
    {"__cxa_rethrow", throws},
    {"_Znw*", allocates},
    {"_Zna*", allocates},
    {"_Zdl*", allocates},
    {"_Zda*", allocates},
    {"malloc", allocates},
    {"calloc", allocates},
    {"realloc", allocates},
    {"aligned_alloc", allocates},
    {"free", allocates},
    {"printf", prints},
    {"__printf_chk", prints},
    {"_ZTI*", uses_rtti},
    {"__dynamic_cast", uses_rtti},
    {"__cxa_bad_typeid", uses_rtti},
    {"_ZGV*", initializes_static},
    {"__cxa_guard_*", initializes_static},
    {"_ZTH*", uses_thread_local},
};

Fault known_fault(llvm::StringRef symbol) {
  for (const auto& [name, fault] : known_symbols)
    if (name.ends_with("*") ? symbol.starts_with(name.drop_back()) : symbol == name) return fault;
  return std::nullopt;
}

std::string quoted(const llvm::GlobalValue& global) {
  return "'" + llvm::demangle(global.getName()) + "'";
}

Fault check_call(const llvm::CallBase& call) {
  if (call.isInlineAsm()) return "use inline assembly; write it in C++";
  llvm::Function* callee = call.getCalledFunction();
  if (!callee)
    return "call a virtual function or call through a pointer; use a template or a switch";
  // Those of NVIDIA come from the device library.
  if (callee->isTargetIntrinsic() && !callee->getName().starts_with("llvm.nvvm."))
    return "use the host processor's instruction " + quoted(*callee) + "; write it in plain C++";
  if (callee->isIntrinsic() || as_builtin(*callee) || callee->getName().starts_with(math_prefix))
    return std::nullopt;
  if (Fault fault = known_fault(callee->getName())) return fault;
  if (callee->isVarArg())
    return "call " + quoted(*callee) + ", which takes a variable number of arguments";
  if (is_external(*callee)) return std::nullopt;
  if (callee->isDeclaration())
    return "call " + quoted(*callee) +
           ", which is not defined in this file; define it in a header, or declare it "
           "SYCL_EXTERNAL";
  const llvm::InlineResult viable = llvm::isInlineViable(*callee);
  if (viable.isSuccess() || llvm::StringRef{viable.getFailureReason()}.contains("recursive"))
    return "call " + quoted(*callee) + ", which is recursive; rewrite it as a loop";
  return "call " + quoted(*callee) + ", which cannot be inlined: " + viable.getFailureReason();
}

Fault check_global(const llvm::GlobalValue& global) {
  if (Fault fault = known_fault(global.getName())) return fault;
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
  if (!variable)
    return "keep the address of the function " + quoted(global) + "; use a function object";
  if (variable->isThreadLocal()) return uses_thread_local;
  if (!variable->isConstant())
    return "use " + quoted(global) +
           ", a static or global variable that is not a compile-time constant; make it "
           "constexpr or a device_global, or capture a copy";
  if (!variable->hasInitializer())
    return "use " + quoted(global) +
           ", which is not defined in this file; define it here or in a header";
  return std::nullopt;
}

bool is_long_double(const llvm::Value* value) {
  const llvm::Type* type = value->getType()->getScalarType();
  return type->isFloatingPointTy() && type->getScalarSizeInBits() > 64;
}

class Checker {
public:
  Fault check(const llvm::Instruction& instruction) {
    if (is_long_double(&instruction) || llvm::any_of(instruction.operand_values(), is_long_double))
      return "use long double; use double";
    if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      if (!llvm::isa<llvm::ConstantInt>(local->getArraySize()))
        return "have an array whose size is known only at run time; use a constant size or a "
               "local_accessor";
    if (llvm::isa<llvm::IndirectBrInst>(instruction)) return "use a computed goto; use a switch";

    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call)
      if (Fault fault = check_call(*call)) return fault;
    for (const llvm::Value* operand : call ? call->args() : instruction.operands())
      if (Fault fault = check_constant(operand)) return fault;
    return std::nullopt;
  }

private:
  Fault check_constant(const llvm::Value* value) {
    const auto* constant = llvm::dyn_cast<llvm::Constant>(value);
    if (!constant || llvm::isa<llvm::ConstantData>(constant) || !seen_.insert(constant).second)
      return std::nullopt;
    if (const auto* global = llvm::dyn_cast<llvm::GlobalValue>(constant))
      if (Fault fault = check_global(*global)) return fault;
    // A variable's operand is its initializer.
    for (const llvm::Value* operand : constant->operand_values())
      if (Fault fault = check_constant(operand)) return fault;
    return std::nullopt;
  }

  llvm::SmallPtrSet<const llvm::Constant*, 16> seen_;
};

}  // namespace

std::vector<Violation> find_violations(const Kernel& kernel) {
  Checker checker;
  std::vector<Violation> violations;
  for (const llvm::Instruction& instruction : llvm::instructions(kernel.entry()))
    if (const Fault fault = checker.check(instruction))
      violations.push_back({&instruction, "a kernel cannot " + *fault});
  return violations;
}

llvm::Error check_rules(Kernel& kernel) {
  const std::vector<Violation> violations = find_violations(kernel);
  if (violations.empty()) return llvm::Error::success();
  return llvm::createStringError(violations.front().message);
}

}  // namespace falx::codegen
