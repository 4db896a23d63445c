// Repairs for faults of LLVM 22's x86 backend, which show only once instructions are selected.
#pragma once

namespace falx::cpu {

/// Applies the repairs to all machine code emitted from now on.
void repair_selection();

}  // namespace falx::cpu
