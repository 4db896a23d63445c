#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Function.h>

namespace falx::spirv {

using BlockSet = llvm::SmallPtrSet<const llvm::BasicBlock*, 16>;

/// The blocks that only some work-items of a group might run, or run at one time. When in doubt
/// a block is included.
BlockSet divergent_blocks(llvm::Function& entry);

}  // namespace falx::spirv
