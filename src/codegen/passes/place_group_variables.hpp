#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Gives each inlined call of `__falx_group_variable` local memory of its own.
///
/// Leaves: no such call in the entry; `group_variable_bytes` filled in.
llvm::Error place_group_variables(Kernel& kernel);

}  // namespace falx::codegen
