#pragma once

#include "codegen/kernel.hpp"

#include <llvm/IR/Instructions.h>

namespace falx::codegen {

/// Finds the variables of a parallel_for_work_group that its work-items must share. Those that
/// work-items only read become plain values on the way, and so do the lambdas that capture them.
///
/// Needs:  inline-all, which left in memory all that a `__falx_begin_work_items` can reach.
/// Leaves: the variables that are returned, and others of which each work-item has its own.
llvm::Expected<std::vector<llvm::AllocaInst*>> find_shared_variables(Kernel& kernel);

}  // namespace falx::codegen
