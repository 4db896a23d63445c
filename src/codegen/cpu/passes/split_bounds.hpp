#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Keeps the lanes of a last, partial chunk from running, and gives the chunks that pass all of
/// the kernel's bounds checks a copy of it with none, which needs no masks.
///
/// Needs:  choose-layout.
/// Leaves: the same form.
///
///   before            after
///   if (i < n)        if (whole_chunk(id < extent && i < n))
///     work()            work()
///                     else if (id < extent)
///                       if (i < n) work()
void split_bounds(codegen::Kernel& kernel, const Job& job);

}  // namespace falx::cpu
