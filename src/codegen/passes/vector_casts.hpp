#pragma once

#include <llvm/IR/Instructions.h>

namespace falx::codegen {

/// Replaces a cast from or to a vector with shifts of its elements, which LLVM's scalarizer does
/// not do where the number of elements changes.
void expand_vector_cast(llvm::BitCastInst& cast);

}  // namespace falx::codegen
