#include "codegen/cpu/passes/inline_math.hpp"

#include "codegen/passes/inline_math.hpp"

namespace falx::cpu {
using namespace llvm;
namespace {

constexpr unsigned most_inlined_calls = 32;
/// A module flag, set on a kernel with more calls than that.
constexpr StringLiteral many_calls_flag = "falx.many-math-calls";

/// The intrinsics that would become a call to the C library in each lane.
SmallVector<Intrinsic::ID> missing_instructions(Isa isa) {
  SmallVector<Intrinsic::ID> missing;
  if (isa != Isa::avx512) missing.push_back(Intrinsic::ldexp);
  if (isa == Isa::sse2)
    missing.append(
        {Intrinsic::ceil, Intrinsic::floor, Intrinsic::rint, Intrinsic::round, Intrinsic::trunc});
  return missing;
}

}  // namespace

void plan_math(codegen::Kernel& kernel) {
  if (multiply_out_powers(kernel) > most_inlined_calls)
    kernel.module->addModuleFlag(Module::Error, many_calls_flag, 1);
}

Error inline_math(codegen::Kernel& kernel, const Target& target) {
  SmallVector<StringRef> kinds{"composed", "fast", "mended", "emulated"};
  // The fast forms need a fused multiply-add.
  if (target.isa == Isa::sse2 || kernel.module->getModuleFlag(many_calls_flag))
    erase(kinds, "fast");
  return codegen::inline_math(kernel, kinds, missing_instructions(target.isa));
}

}  // namespace falx::cpu
