#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Makes the work-item's state a private variable of the kernel.
///
/// Needs:  inline-all.
/// Leaves: no call to __falx_work_item_state.
///
///   before                  after
///   p = work_item_state()   p = alloca [work_item_state_bytes x i8], zeroed at the entry
llvm::Error place_work_item_state(Kernel& kernel);

}  // namespace falx::codegen
