#include "codegen/passes/inline_math.hpp"

#include "codegen/math_functions.hpp"
#include "codegen/passes/attributes.hpp"
#include "codegen/pipeline.hpp"
#include "devicelib/embedded.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <cmath>

namespace falx::codegen {
using namespace llvm;
namespace {

const MathFunction* called_math(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call ? as_math_call(*call->getCalledFunction()) : nullptr;
}

Value* raise(IRBuilderBase& builder, Value* base, unsigned count) {
  if (count == 1) return base;
  Value* half = raise(builder, base, count / 2);
  Value* square = builder.CreateFMul(half, half);
  return count % 2 == 0 ? square : builder.CreateFMul(square, base);
}

/// Null unless the roundings add up to well under the 16 ULP that pow is allowed.
Value* multiply_out(IRBuilderBase& builder, Value* base, double exponent) {
  Type* type = base->getType();
  if (exponent == 0) return ConstantFP::get(type, 1);
  if (std::abs(exponent) == 0.5 || std::abs(exponent) == 1.5) {
    // Unlike sqrt, pow takes -0 to 0 and -infinity to infinity.
    Value* root = builder.CreateUnaryIntrinsic(Intrinsic::sqrt, base);
    base = builder.CreateSelect(builder.CreateFCmpOEQ(base, ConstantFP::getInfinity(type, true)),
                                ConstantFP::getInfinity(type),
                                builder.CreateUnaryIntrinsic(Intrinsic::fabs, root));
    exponent *= 2;
  }
  if (exponent != std::trunc(exponent) || exponent < -4 || exponent > 8) return nullptr;
  // Dividing first keeps a subnormal result from overflowing on the way.
  if (exponent < 0) base = builder.CreateFDiv(ConstantFP::get(type, 1), base);
  return raise(builder, base, static_cast<unsigned>(std::abs(exponent)));
}

bool fold_power(Instruction& call) {
  const auto* exponent = dyn_cast<ConstantFP>(call.getOperand(1));
  if (!exponent) return false;
  IRBuilder<> builder{&call};
  Value* power = multiply_out(builder, call.getOperand(0), exponent->getValue().convertToDouble());
  if (!power) return false;
  call.replaceAllUsesWith(power);
  call.eraseFromParent();
  return true;
}

struct Call {
  CallInst* instruction;
  StringRef name;
};

class Inliner {
public:
  Inliner(Module& module, std::unique_ptr<Module> library)
      : module_{module}, library_{std::move(library)} {}

  /// Replaces each call for which the library has a form of this kind.
  void replace(ArrayRef<Call> calls, StringRef kind) {
    for (const Call& call : calls) {
      if (kind == approximate_kind && !call.instruction->hasApproxFunc()) continue;
      Value* result = expand(call, kind);
      if (!result) continue;
      if (Value* rare = kind == "fast" ? expand(call, "rare") : nullptr)
        result = fall_back(*call.instruction, rare, result);
      call.instruction->replaceAllUsesWith(result);
      call.instruction->eraseFromParent();
    }
  }

private:
  /// The library's function, now calling the kernel's declarations; or null.
  Function* find(const Call& call, StringRef kind) {
    const StringRef type = call.instruction->getType()->isFloatTy() ? ".f32" : ".f64";
    Function* function = library_->getFunction(("falx." + kind + "." + call.name + type).str());
    if (!function || !function->isMaterializable()) return function;
    cantFail(function->materialize());
    function->setAttributes({});
    for (Instruction& instruction : instructions(*function)) {
      auto* inner = dyn_cast<CallInst>(&instruction);
      if (!inner) continue;
      inner->setAttributes({});
      inner->setCalledFunction(declare(inner->getCalledFunction()->getName(), *inner));
    }
    return function;
  }

  Function* declare(StringRef name, const CallInst& like) {
    auto* function =
        cast<Function>(module_.getOrInsertFunction(name, like.getFunctionType()).getCallee());
    if (!function->isIntrinsic()) mark_pure(*function);
    return function;
  }

  /// Writes that form of the function out in front of the call.
  Value* expand(const Call& call, StringRef kind) {
    Function* function = find(call, kind);
    if (!function) return nullptr;
    IRBuilder<> builder{call.instruction};
    CallInst* own = builder.CreateCall(function, SmallVector<Value*>{call.instruction->args()});
    // Inlining erases `own`; this use of it then holds the result.
    auto* holder = cast<Instruction>(builder.CreateFreeze(own));
    InlineFunctionInfo info;
    InlineFunction(*own, info);
    Value* result = holder->getOperand(0);
    holder->eraseFromParent();
    return result;
  }

  /// The usual result stays outside the branch, where sin and cos can share their steps.
  Value* fall_back(CallInst& call, Value* rare, Value* usual) {
    BasicBlock* before = call.getParent();
    Function* cold = declare((call.getCalledFunction()->getName() + rare_suffix).str(), call);
    cold->addFnAttr(Attribute::Cold);
    IRBuilder<> builder{&call};
    builder.SetInsertPoint(
        SplitBlockAndInsertIfThen(builder.CreateFreeze(rare), call.getIterator(), false));
    CallInst* general = builder.CreateCall(cold, SmallVector<Value*>{call.args()});
    builder.SetInsertPoint(&call);
    PHINode* result = builder.CreatePHI(call.getType(), 2);
    result->addIncoming(usual, before);
    result->addIncoming(general, general->getParent());
    return result;
  }

  Module& module_;
  std::unique_ptr<Module> library_;
};

SmallVector<Call> replaceable_calls(Function& function, ArrayRef<Intrinsic::ID> missing) {
  SmallVector<Call> calls;
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<CallInst>(&instruction);
    if (!call || !(call->getType()->isFloatTy() || call->getType()->isDoubleTy())) continue;
    const MathFunction* math = called_math(*call);
    if (math) calls.push_back({call, math->name});
    if (const Intrinsic::ID id = call->getIntrinsicID(); is_contained(missing, id))
      calls.push_back({call, Intrinsic::getBaseName(id).split('.').second});
  }
  return calls;
}

}  // namespace

unsigned multiply_out_powers(Kernel& kernel) {
  unsigned calls = 0;
  for (Instruction& instruction : make_early_inc_range(instructions(kernel.entry())))
    if (const MathFunction* function = called_math(instruction))
      if (function->name != "pow" || !fold_power(instruction)) ++calls;
  return calls;
}

Error inline_math(Kernel& kernel, ArrayRef<StringRef> kinds, ArrayRef<Intrinsic::ID> missing) {
  Module& module = *kernel.module;
  if (replaceable_calls(kernel.entry(), missing).empty()) return Error::success();
  auto library = getLazyBitcodeModule({devicelib::math_forms(), "forms"}, module.getContext());
  if (!library) return library.takeError();

  Inliner inliner{module, std::move(*library)};
  for (const StringRef kind : kinds)
    inliner.replace(replaceable_calls(kernel.entry(), missing), kind);
  return run_llvm_passes(module, "function(early-cse)");
}

}  // namespace falx::codegen
