#pragma once

#include "codegen/kernel.hpp"

namespace falx::plugin {

/// Fills in `needs` and `scratch_bytes` of the table, from a kernel that has been prepared.
llvm::Error find_needs(codegen::Kernel& kernel);

}  // namespace falx::plugin
