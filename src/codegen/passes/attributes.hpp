#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Drops what only the host's code generator should see from a function and its calls: processor
/// features, `optnone`, `noinline`, sanitizers, stack protection and the like.
void strip_host_attributes(llvm::Function& function);

/// A SYCL_EXTERNAL function whose body is in another image.
void mark_external(llvm::Function& declaration);
bool is_external(const llvm::Function& function);

/// The function's result depends on its operands alone, and it may be called at any point.
void mark_pure(llvm::Function& function);

/// A `__restrict` pointer to local memory must not let LLVM move an access over a barrier.
void let_barriers_touch_everything(llvm::Function& function);

/// Tells LLVM what each built-in may do. Host IR does not know that a barrier must stay where it
/// is, so this precedes every optimization.
///
/// Needs:  nothing.
/// Leaves: barriers, shuffles and every defined function convergent; ids, sizes and local memory
///         pure and speculatable; no host attributes.
llvm::Error set_device_attributes(Kernel& kernel);

}  // namespace falx::codegen
