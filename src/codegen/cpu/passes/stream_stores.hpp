// An ordinary store first reads its cache line. For output that will not stay in the cache anyway,
// a streaming store saves that read.
#pragma once

#include "codegen/cpu/host_abi.hpp"
#include "codegen/kernel.hpp"

#include <llvm/IR/IRBuilder.h>

namespace falx::cpu {

/// Marks the stores that each work-item makes once, to an array that the kernel does not read and
/// that the variant says is larger than the cache. The vectorizer streams those that fill lines.
///
/// Needs:  normalize and place-private-memory.
void choose_streaming_stores(codegen::Kernel& kernel, const Variant& variant);

bool may_stream(const llvm::Instruction& store);

/// Other threads may not see streamed data before this. Does nothing if the function streams none.
void finish_streaming(llvm::IRBuilderBase& builder);

}  // namespace falx::cpu
