#include "codegen/passes/attributes.hpp"
#include "codegen/passes/prepare.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace falx::spirv {
namespace {

/// What OpenCL.std has under the name that C, LLVM or Falx gives it. Left out are atanpi, cospi,
/// sinpi and tanpi: PoCL gets the sign of their zeros wrong, so the device library computes them.
constexpr StringLiteral same_names[] = {
    "acos",  "acosh",     "acospi", "asin",     "asinh",  "asinpi",    "atan",   "atan2", "atan2pi",
    "atanh", "cbrt",      "ceil",   "copysign", "cos",    "cosh",      "erf",    "erfc",  "exp",
    "exp10", "exp2",      "expm1",  "fabs",     "fdim",   "floor",     "fma",    "fmax",  "fmin",
    "fmod",  "hypot",     "ilogb",  "ldexp",    "lgamma", "log",       "log10",  "log1p", "log2",
    "logb",  "nextafter", "pow",    "pown",     "powr",   "remainder", "rint",   "rootn", "round",
    "rsqrt", "sin",       "sinh",   "sqrt",     "tan",    "tanh",      "tgamma", "trunc",
};

constexpr std::pair<StringLiteral, StringLiteral> other_names[] = {
    {"ctlz", "clz"},        {"ctpop", "popcount"},  {"cttz", "ctz"},
    {"fmuladd", "fma"},     {"maximumnum", "fmax"}, {"maxnum", "fmax"},
    {"minimumnum", "fmin"}, {"minnum", "fmin"},     {"powi", "pown"},
};

/// Empty if OpenCL.std has no such function.
StringRef instruction_for(StringRef callee) {
  if (!callee.consume_front(codegen::math_prefix) && !callee.consume_front("llvm.")) return {};
  const StringRef name = callee.split('.').first;
  if (is_contained(same_names, name)) return name;
  for (const auto& [ours, theirs] : other_names)
    if (ours == name) return theirs;
  return {};
}

/// PoCL loses the sign of a gamma function that underflows. It is negative where floor(x) is odd.
Value* restore_sign_of_gamma(Builder& builder, Value* x, Value* gamma) {
  Type* type = x->getType();
  Value* half = builder.CreateFMul(x, ConstantFP::get(type, 0.5));
  Value* fraction = builder.CreateFSub(half, call_spirv(builder, "ocl_floor", type, half));
  Value* odd = builder.CreateFCmpOGE(fraction, ConstantFP::get(type, 0.5));
  Value* vanished = builder.CreateFCmpOEQ(gamma, ConstantFP::getZero(type));
  return builder.CreateSelect(builder.CreateAnd(odd, vanished), ConstantFP::getNegativeZero(type),
                              gamma);
}

}  // namespace

Error prefer_native_math(codegen::Kernel& kernel) {
  for (Function& function : *kernel.module) {
    StringRef name = function.getName();
    if (!function.isDeclaration() || !name.consume_front("__falx_")) continue;
    const bool single = function.getReturnType()->isFloatTy() && name.consume_back("f");
    if (!is_contained(same_names, name)) continue;
    function.setName((codegen::math_prefix + name + (single ? ".f32" : ".f64")).str());
    codegen::mark_pure(function);
  }
  return Error::success();
}

Error map_math(codegen::Kernel& kernel) {
  for (CallInst* operation : all_of_class<CallInst>(*kernel.module)) {
    const StringRef name = instruction_for(operation->getCalledOperand()->getName());
    SmallVector<Value*> arguments{operation->args()};
    if (name.empty()) continue;
    if (name == "clz" || name == "ctz") arguments.pop_back();  // Whether zero may be ignored.
    Builder builder{operation};
    Value* result = call_spirv(builder, "ocl_" + name, operation->getType(), arguments);
    if (name == "tgamma") result = restore_sign_of_gamma(builder, arguments[0], result);
    // Intel's CPU runtime gives the smallest normal number a zeroth power just over 1.
    if (name == "pown")
      result = builder.CreateSelect(builder.CreateIsNull(arguments[1]),
                                    ConstantFP::get(result->getType(), 1), result);
    replace(*operation, result);
  }
  return Error::success();
}

}  // namespace falx::spirv
