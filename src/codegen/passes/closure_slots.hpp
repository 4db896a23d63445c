#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Makes the specialization constants that lie in the last `values.size()` bytes of the closure
/// real constants. Needs nothing.
void fold_specialization_constants(Kernel& kernel, llvm::StringRef values);

/// Has the kernel read its remaining specialization constants, and the addresses of its device
/// variables, from its closure.
///
/// Needs:  inline-all.
/// Leaves: no call to `__falx_closure_constant` or `__falx_closure_variable`.
llvm::Error read_closure_slots(Kernel& kernel);

}  // namespace falx::codegen
