#pragma once

#include "codegen/cpu/host_abi.hpp"

#include <llvm/Support/Error.h>

#include <string>

namespace falx::jit {

enum class Format { llvm, spirv, assembly };

struct EmitOptions {
  Format format = Format::llvm;
  std::string input;
  std::string folder;
  cpu::Variant variant;  ///< For assembly. Its group size is for kernels over an nd_range.
};

/// Writes one file for each kernel of the input, and prints its path. A kernel that fails does not
/// stop the others.
llvm::Error emit_kernels(const EmitOptions& options);

}  // namespace falx::jit
