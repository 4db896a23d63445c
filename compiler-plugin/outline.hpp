#pragma once

#include "codegen/passes/prepare.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace falx::plugin {

struct Outlined {
  std::unique_ptr<llvm::Module> module;
  /// The copy and the original of each of its globals, the entry first.
  llvm::MapVector<llvm::GlobalObject*, llvm::GlobalValue*> originals;
};

/// Copies `entry`, and all that it reaches on a device, to a module of its own in the same
/// context. The work depends on what the kernel reaches, not on the size of the file.
///
/// Leaves: `codegen::entry_name`; internal functions and constants; declarations of the rest,
///         which include every mutable global.
Outlined outline_kernel(llvm::Function& entry, codegen::DebugInfo debug_info);

/// While this lives, the functions of `host` do not list their variables for the debugger. A
/// lambda's type names the function around it, whose whole list each kernel would otherwise copy.
class HiddenVariableLists {
public:
  explicit HiddenVariableLists(llvm::Module& host);
  HiddenVariableLists(const HiddenVariableLists&) = delete;
  HiddenVariableLists& operator=(const HiddenVariableLists&) = delete;
  ~HiddenVariableLists();

private:
  std::vector<std::pair<llvm::DISubprogram*, llvm::DINodeArray>> lists_;
};

}  // namespace falx::plugin
