#pragma once

#include "codegen/cpu/target.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Without mask registers, a comparison gives a mask with lanes as wide as its operands. LLVM packs
/// such a mask into bytes to test it or to carry it to another block, and then unpacks it. This
/// keeps masks wide, and skips the registers of a masked store that have no lane to write.
///
/// Needs:  no later pass that would narrow the masks again.
/// Leaves: no vector of i1 that is live between blocks.
void widen_masks(codegen::Kernel& kernel, const Target& target);

}  // namespace falx::cpu
