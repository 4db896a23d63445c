// Whether a file keeps its kernels as ordinary functions too.
#pragma once

#include <llvm/IR/Module.h>

namespace falx::plugin {

enum class HostCopy { dropped, kept, preferred };

/// Sanitizers and coverage see only the host's copy of a kernel. It runs unasked only for those
/// that can follow fibers, and need no help from libfalx.
HostCopy host_copy_for_tools(const llvm::Module& module);

}  // namespace falx::plugin
