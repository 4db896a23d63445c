#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace falx::plugin {

/// Has Clang report an error at the definition of `function`.
void report_error(const llvm::Function& function, const llvm::Twine& message);

void report_warning(const llvm::Function& function, const llvm::Twine& message);

/// Reports why the kernel that starts at `entry` cannot be prepared: each broken rule at the
/// user's innermost line, with the calls that lead there, or else `failure` itself.
/// `outlined` is the kernel with its debug information.
void report_refusal(llvm::Function& entry, std::unique_ptr<llvm::Module> outlined,
                    llvm::Error failure);

}  // namespace falx::plugin
