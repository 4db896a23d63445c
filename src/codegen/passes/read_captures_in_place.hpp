#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// A capture that is passed on by value would be copied for each work-item, and a table in it would
/// then differ between lanes. Where the copy is only read, the kernel reads the closure instead.
///
/// Needs: inline-all.
llvm::Error read_captures_in_place(Kernel& kernel);

}  // namespace falx::codegen
