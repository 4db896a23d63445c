#pragma once

#include <llvm/IR/Instructions.h>

namespace falx::spirv {

/// Whether any of a kernel's collectives depends on more than a decision of the whole group to
/// enter or repeat a loop. When in doubt, one does.
///
/// Uniform branches count too: PoCL miscompiles some barriers under them, also those that it adds
/// by itself to the inner loops of a kernel that has barriers.
bool any_is_conditional(llvm::Function& entry, llvm::ArrayRef<llvm::CallInst*> collectives);

}  // namespace falx::spirv
