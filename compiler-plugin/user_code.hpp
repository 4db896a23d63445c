#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>

#include <string>
#include <vector>

namespace falx::plugin {

bool is_users(const llvm::Function& function);

/// `entry`, the library functions that it reaches, and the user's functions that those call, in
/// the order of their calls. The user's kernel function is among them; its callees are not.
std::vector<const llvm::Function*> outermost_functions(const llvm::Function& entry);

/// The user's `operator()`; null for a kernel that is all Falx's.
const llvm::Function* kernel_function(const llvm::Function& entry);
/// Where a message about a whole kernel points: that function, or else `entry`.
const llvm::Function* place_of_kernel(const llvm::Function* entry);

/// The user's name for the kernel, else its function object's type, else "lambda at FILE:LINE".
std::string kernel_name(const llvm::Function& entry);

}  // namespace falx::plugin
