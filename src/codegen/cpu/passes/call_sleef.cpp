#include "codegen/cpu/passes/call_sleef.hpp"

#include "codegen/math_functions.hpp"
#include "codegen/passes/attributes.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>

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

void replace(CallInst& call, const codegen::MathFunction& function, const Target& target) {
  IRBuilder<> builder{&call};
  const auto* wide = dyn_cast<FixedVectorType>(call.getType());
  const unsigned lanes = wide ? wide->getNumElements() : 1;
  const unsigned width = target.register_bytes * 8 / call.getType()->getScalarSizeInBits();
  const FunctionCallee callee =
      declare(*call.getModule(), function,
              FixedVectorType::get(call.getType()->getScalarType(), width), target.isa);
  SmallVector<Value*> parts;
  for (unsigned first = 0; first < lanes; first += width) {
    SmallVector<int> picks;
    for (unsigned lane = 0; lane < width; ++lane)
      picks.push_back(static_cast<int>((first + lane) % lanes));
    SmallVector<Value*> arguments;
    for (Value* argument : call.args())
      arguments.push_back(wide ? builder.CreateShuffleVector(argument, picks)
                               : builder.CreateVectorSplat(width, argument));
    CallInst* part = builder.CreateCall(callee, arguments);
    // The registers that a cold call clobbers are saved on its own path only.
    if (call.hasFnAttr(Attribute::Cold)) part->addFnAttr(Attribute::Cold);
    parts.push_back(part);
  }
  Value* all = parts.size() == 1 ? parts.front() : concatenateVectors(builder, parts);
  call.replaceAllUsesWith(wide ? builder.CreateShuffleVector(all, createSequentialMask(0, lanes, 0))
                               : builder.CreateExtractElement(all, std::uint64_t{0}));
  call.eraseFromParent();
}

}  // namespace

void call_sleef(codegen::Kernel& kernel, const Target& target) {
  for (Function& declaration : make_early_inc_range(*kernel.module)) {
    const codegen::MathFunction* function = codegen::as_math_call(declaration);
    if (!function) continue;
    for (User* call : make_early_inc_range(declaration.users()))
      replace(*cast<CallInst>(call), *function, target);
    declaration.eraseFromParent();
  }
}

}  // namespace falx::cpu
