#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Turns the atomic built-ins into LLVM's own instructions. An order or a scope that is not a
/// constant becomes the strongest, and so does a barrier's.
///
/// Needs:  each operation a constant (inline-all).
/// Leaves: atomic loads and stores, `atomicrmw`, `cmpxchg` and `fence`, in the sync scope
///         "subgroup", "workgroup", "device" or the default one.
llvm::Error lower_atomics(Kernel& kernel);

}  // namespace falx::codegen
