#pragma once

#include "codegen/passes/prepare.hpp"

namespace falx::plugin {

/// Copies `entry`, and all that it reaches on a device, to a module of its own in the same
/// context. The work depends on what the kernel reaches, not on the size of the file.
///
/// Leaves: `codegen::entry_name`; internal functions and constants; declarations of the rest,
///         which include every mutable global.
std::unique_ptr<llvm::Module> outline_kernel(llvm::Function& entry, codegen::DebugInfo debug_info);

}  // namespace falx::plugin
