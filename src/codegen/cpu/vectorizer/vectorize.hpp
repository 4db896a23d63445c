#pragma once

#include "codegen/cpu/layout.hpp"
#include "codegen/cpu/target.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Rewrites a kernel for one work-item as a kernel for one chunk of them, in lockstep.
///
/// Needs:  the form of normalize, and private variables placed (place-private-memory).
/// Leaves: no markers or shuffles. The id built-ins give the id of the chunk's first work-item.
///
///   before                 after
///   i = global_id(0)       i = global_id(0)
///   if (i < n)             m = <i, i+1, ...> < n
///     y[i] = a * x[i]      if (any(m))
///                            masked_store(y + i, a * masked_load(x + i, m), m)
void vectorize(codegen::Kernel& kernel, const Layout& layout, const Target& target);

/// Whether every type in the function has a vector form.
bool can_vectorize(const llvm::Function& function);

}  // namespace falx::cpu
