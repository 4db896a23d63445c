#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Drops what cannot affect the result.
///
/// Needs:  inline-all, which needs the virtual tables whole.
/// Leaves: no unused instruction or global, no lifetime marker, and virtual tables that hold
///         their offsets alone: a kernel may build a polymorphic object, but not call through it.
llvm::Error drop_unused(Kernel& kernel);

}  // namespace falx::codegen
