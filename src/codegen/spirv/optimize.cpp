#include "codegen/pipeline.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace falx::spirv {

namespace {

/// Kernels keep these in an int, and a driver cannot tell that nothing is lost.
void bound_local_indices(Module& module) {
  constexpr std::uint64_t beyond_any_group = 1 << 20;
  for (const auto builtin : {codegen::Builtin::local_id, codegen::Builtin::local_size})
    for (CallInst* query : calls_to(module, builtin))
      query->addRangeRetAttr({APInt{64, 0}, APInt{64, beyond_any_group}});
}

/// Loops are left as they were written. A driver optimizes them for its own hardware, and finds
/// neighbouring addresses much less often once LLVM has hoisted or widened their parts.
constexpr StringRef passes =
    "function(lower-expect,sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,sroa,"
    "memcpyopt,gvn,sccp,lower-constant-intrinsics,instcombine<no-verify-fixpoint>,dse,adce,"
    "simplifycfg),globaldce";

}  // namespace

Error optimize(codegen::Kernel& kernel) {
  bound_local_indices(*kernel.module);
  if (auto error = codegen::run_llvm_passes(*kernel.module, passes)) return error;
  // Backwards, so that llvm.invariant.end goes before the call that it refers to.
  const auto intrinsics = all_of_class<IntrinsicInst>(*kernel.module);
  for (IntrinsicInst* hint : reverse(intrinsics)) {
    const bool is_hint =
        hint->isAssumeLikeIntrinsic() || hint->getIntrinsicID() == Intrinsic::prefetch;
    if (is_hint && hint->use_empty()) hint->eraseFromParent();
  }
  return Error::success();
}

}  // namespace falx::spirv
