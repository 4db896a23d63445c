#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Replaces the calls in `function` that report a failure and never return: those of `assert`,
/// `abort`, `std::terminate`, `__builtin_trap` and the standard library's own throws.
void trap_on_failures(llvm::Function& function);

/// Does that for every function.
///
/// Needs:  no `invoke`.
/// Leaves: `__falx_trap` as the only way to fail.
llvm::Error lower_failures(Kernel& kernel);

/// Ends the work-item by returning, which every device can do.
///
/// Needs:  one function (inline-all).
/// Leaves: `ret` after each `__falx_trap`, and no `unreachable`.
llvm::Error return_after_traps(Kernel& kernel);

}  // namespace falx::codegen
