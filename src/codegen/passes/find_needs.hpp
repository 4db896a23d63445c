#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Fills in `needs`, `scratch_bytes` and `private_bytes` of the table, from a kernel that has been
/// prepared.
llvm::Error find_needs(Kernel& kernel);

}  // namespace falx::codegen
