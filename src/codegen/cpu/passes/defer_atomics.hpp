// A locked instruction on a line that other cores want costs as much as a hundred plain ones. So
// a thread gathers its updates in a table of its own, by cache line, and makes one atomic for each
// updated element when it stops working on the launch.
#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Marks the atomic updates whose delay nobody can notice: relaxed, with an unused result, and
/// with nothing after them in the kernel that could read the location or publish it.
///
/// Needs:  normalize.
void choose_deferred_atomics(codegen::Kernel& kernel);

bool is_deferred(const llvm::Instruction& instruction);

/// Sends the marked updates through the table, and writes the functions that clear and flush it.
///
/// Needs:  add-tile-loop.
void defer_atomics(codegen::Kernel& kernel, Job& job);

}  // namespace falx::cpu
