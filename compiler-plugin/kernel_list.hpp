#pragma once

#include <llvm/IR/Module.h>

namespace falx::plugin {

/// Adds a KernelList, which libfalx knows of from before the file's own static objects are made
/// until after they are destroyed.
void list_kernels(llvm::Module& module, std::vector<llvm::Constant*> descriptors);

}  // namespace falx::plugin
