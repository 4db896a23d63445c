#pragma once

#include <llvm/IR/Function.h>

namespace falx::plugin {

/// Removes from a kernel's function what the user's flags add for the host (unwinding, sanitizer
/// checks, profile counters, the floating-point environment, value names), and the code that
/// only runs when `__falx_is_device` is false. Failed assertions become traps.
void strip_host_code(llvm::Function& function);

}  // namespace falx::plugin
