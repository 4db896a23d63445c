#include "codegen/pipeline.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace falx::spirv {

Error optimize(codegen::Kernel& kernel) {
  if (auto error = codegen::run_llvm_passes(*kernel.module, "default<O2>")) return error;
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
