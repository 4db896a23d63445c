#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Inlines every call, callees first, and folds what becomes constant on the way. That removes the
/// host's calling convention, and the code that only the host would run.
///
/// Needs:  set-device-attributes and canonicalize-math.
/// Leaves: locals in registers, and no function but the entry, unless one cannot be inlined.
llvm::Error inline_all(Kernel& kernel);

/// Makes `__falx_is_device` and `__falx_is_outlined` true in `function`.
void fold_is_device(llvm::Function& function);

}  // namespace falx::codegen
