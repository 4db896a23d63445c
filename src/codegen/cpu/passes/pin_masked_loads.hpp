// LLVM 22 folds an AVX-512 masked load into any instruction that has the same mask. A shuffle then
// sees the elements that the load would have zeroed, and faults on those that it would have
// skipped.
#pragma once

namespace falx::cpu {

/// Keeps masked loads as instructions of their own in all machine code emitted from now on. Only
/// then are they known, since instruction selection also makes them of a plain load and a select.
void pin_masked_loads();

}  // namespace falx::cpu
