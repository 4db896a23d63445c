#pragma once

#include <llvm/IR/Instructions.h>

namespace falx::cpu {

/// The operand that changes nothing; null for an operation whose operands cannot be combined.
llvm::Constant* identity_of(const llvm::AtomicRMWInst& update);

}  // namespace falx::cpu
