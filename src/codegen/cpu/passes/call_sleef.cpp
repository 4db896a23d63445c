#include "codegen/cpu/passes/call_sleef.hpp"

#include "codegen/cpu/passes/by_register.hpp"
#include "codegen/math_functions.hpp"
#include "codegen/passes/attributes.hpp"

namespace falx::cpu {
using namespace llvm;
namespace {

/// The fastest variant within SYCL's bound, where that is not the one of 1.0 ULP.
constexpr std::pair<StringLiteral, StringLiteral> accuracies[] = {
    {"acos", "u35"}, {"asin", "u35"}, {"atan", "u35"}, {"atan2", "u35"}, {"cos", "u35"},
    {"erfc", "u15"}, {"sin", "u35"},  {"tan", "u35"},  {"tanh", "u35"},
};

FunctionCallee declare(Module& module, const codegen::MathFunction& function, FixedVectorType* type,
                       Isa isa) {
  const auto* row =
      find_if(accuracies, [&](const auto& one) { return one.first == function.name; });
  const StringRef accuracy = row == std::end(accuracies) ? "u10" : row->second;
  const StringRef suffix = isa == Isa::avx512 ? "avx512f" : isa == Isa::avx2 ? "avx2" : "sse2";
  // The plain forms of these reduce a lane's argument in a way that depends on the other lanes.
  const bool periodic = is_contained({"cos", "sin", "tan"}, function.name);
  const StringRef repeatable = isa == Isa::sse2 ? "cinz_" : "finz_";
  const std::string name = ("Sleef_" + (periodic ? repeatable : "") + function.name +
                            (type->getElementType()->isFloatTy() ? "f" : "d") +
                            Twine{type->getNumElements()} + "_" + accuracy + suffix)
                               .str();
  FunctionCallee callee = module.getOrInsertFunction(
      name, FunctionType::get(type, SmallVector<Type*>(function.arity, type), false));
  auto* declaration = cast<Function>(callee.getCallee());
  codegen::mark_pure(*declaration);
  declaration->addFnAttr(Attribute::NonLazyBind);
  return callee;
}

}  // namespace

void call_sleef(codegen::Kernel& kernel, const Target& target) {
  for (Function& declaration : make_early_inc_range(*kernel.module)) {
    const codegen::MathFunction* function = codegen::as_math_call(declaration);
    if (!function) continue;
    const auto emit = [&](CallInst& original, IRBuilderBase& builder, ArrayRef<Value*> arguments) {
      auto* type = cast<FixedVectorType>(arguments[0]->getType());
      CallInst* call =
          builder.CreateCall(declare(*kernel.module, *function, type, target.isa), arguments);
      // The registers that a cold call clobbers are saved on its own path only.
      if (original.hasFnAttr(Attribute::Cold)) call->addFnAttr(Attribute::Cold);
      return call;
    };
    replace_by_register(declaration, target, emit);
  }
}

}  // namespace falx::cpu
