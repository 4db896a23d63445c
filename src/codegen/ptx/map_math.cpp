#include "codegen/passes/attributes.hpp"
#include "codegen/passes/inline_math.hpp"
#include "codegen/passes/link_devicelib.hpp"
#include "codegen/ptx/passes.hpp"
#include "codegen/rewriting.hpp"
#include "devicelib/embedded.hpp"

#include <llvm/IR/IntrinsicInst.h>

namespace falx::ptx {
using namespace llvm;
namespace {

/// LLVM's own approximation spends six instructions more on subnormal numbers.
void approximate_divisions(Function& function) {
  for (BinaryOperator* division : codegen::all_of_class<BinaryOperator>(function)) {
    if (division->getOpcode() != Instruction::FDiv || !division->getType()->isFloatTy() ||
        !division->hasApproxFunc() || !division->hasAllowReciprocal())
      continue;
    IRBuilder<> builder{division};
    Value* reciprocal =
        builder.CreateIntrinsic(Intrinsic::nvvm_rcp_approx_ftz_f, division->getOperand(1));
    codegen::replace(*division,
                     builder.CreateFMulFMF(division->getOperand(0), reciprocal, division));
  }
}

}  // namespace

Error prefer_instructions(codegen::Kernel& kernel) {
  return link_library(kernel, devicelib::math_forms());
}

void plan_math(codegen::Kernel& kernel) {
  multiply_out_powers(kernel);
  // LLVM may round the product of a `fmuladd` once it knows the factors.
  for (IntrinsicInst* call : codegen::all_of_class<IntrinsicInst>(kernel.entry()))
    if (call->getIntrinsicID() == Intrinsic::fmuladd)
      call->setCalledFunction(
          Intrinsic::getOrInsertDeclaration(kernel.module.get(), Intrinsic::fma, call->getType()));
}

Error map_math(codegen::Kernel& kernel) {
  approximate_divisions(kernel.entry());
  if (auto error =
          inline_math(kernel, {codegen::approximate_kind, "composed", "gpu", "fast", "emulated"},
                      Intrinsic::ldexp))
    return error;
  const auto is_rare = [](const Function& function) {
    return function.getName().ends_with(codegen::rare_suffix);
  };
  if (none_of(*kernel.module, is_rare)) return Error::success();
  if (auto error = link_library(kernel, devicelib::math_forms())) return error;
  for (Function& function : make_filter_range(*kernel.module, is_rare)) {
    codegen::strip_host_attributes(function);
    codegen::mark_pure(function);
    function.addFnAttr(Attribute::NoInline);
    function.addFnAttr(Attribute::Cold);
    function.removeFnAttr(Attribute::Speculatable);
    function.setLinkage(GlobalValue::InternalLinkage);
  }
  return Error::success();
}

}  // namespace falx::ptx
