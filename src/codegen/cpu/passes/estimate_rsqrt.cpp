#include "codegen/cpu/passes/estimate_rsqrt.hpp"

#include "codegen/cpu/passes/by_register.hpp"
#include "codegen/passes/attributes.hpp"

#include <llvm/IR/IntrinsicsX86.h>

namespace falx::cpu {
using namespace llvm;
namespace {

constexpr StringLiteral kept_name = "falx.math.rsqrt.f32";

Value* refined_estimate(IRBuilderBase& builder, ArrayRef<Value*> arguments) {
  Value* x = arguments[0];
  Type* type = x->getType();
  Value* estimate =
      builder.CreateIntrinsic(type, Intrinsic::x86_avx512_rsqrt14_ps_512,
                              {x, Constant::getNullValue(type), builder.getInt16(0xffff)});
  Value* root = builder.CreateFMul(x, estimate);
  Value* error = builder.CreateFMA(builder.CreateFNeg(root), estimate, ConstantFP::get(type, 1));
  Value* refined =
      builder.CreateFMA(builder.CreateFMul(estimate, ConstantFP::get(type, 0.5)), error, estimate);
  // For zero and infinity the estimate is exact, and the error is not a number.
  return builder.CreateSelect(builder.CreateFCmpORD(error, error), refined, estimate);
}

}  // namespace

void keep_rsqrt(codegen::Kernel& kernel, const Target& target) {
  Function* function = kernel.module->getFunction("__falx_rsqrtf");
  if (!function || target.isa != Isa::avx512) return;
  function->setName(kept_name);
  codegen::mark_pure(*function);
}

void estimate_rsqrt(codegen::Kernel& kernel, const Target& target) {
  for (Function& declaration : make_early_inc_range(*kernel.module))
    if (declaration.getName().starts_with(kept_name))
      replace_by_register(declaration, target,
                          [](CallInst&, IRBuilderBase& builder, ArrayRef<Value*> arguments) {
                            return refined_estimate(builder, arguments);
                          });
}

}  // namespace falx::cpu
