#include "codegen/passes/place_group_variables.hpp"

#include "codegen/builtins.hpp"
#include "codegen/passes/group_scope.hpp"
#include "codegen/rewriting.hpp"

#include <llvm/IR/Constants.h>

namespace falx::codegen {
using namespace llvm;

Error place_group_variables(Kernel& kernel) {
  if (calls_in(kernel.entry(), Builtin::group_variable).empty()) return Error::success();
  if (!calls_to(*kernel.module, Builtin::group_scope).empty())
    return createStringError(
        "a parallel_for_work_group cannot use group_local_memory; its own variables are shared");

  GroupMemory memory{kernel};
  // In the order of the code, so that the padding is the same at every compilation.
  for (CallInst* call : all_of_class<CallInst>(kernel.entry())) {
    if (called_builtin(*call) != Builtin::group_variable) continue;
    const auto number = [&](unsigned index) {
      return cast<ConstantInt>(call->getArgOperand(index))->getZExtValue();
    };
    replace(*call, memory.allocate(number(0), Align{number(1)}));
  }
  return memory.finish();
}

}  // namespace falx::codegen
