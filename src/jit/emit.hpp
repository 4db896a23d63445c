#pragma once

#include "codegen/cpu/host_abi.hpp"

#include <llvm/Support/Error.h>

#include <string>

namespace falx::jit {

enum class Format { llvm, spirv, assembly, ptx };

struct EmitOptions {
  Format format = Format::llvm;
  std::string input;
  std::string folder;
  cpu::Isa isa;
  std::uint32_t architecture;               ///< For PTX.
  std::array<std::uint32_t, 3> group_size;  ///< Zeros for any.
};

/// Writes one file for each kernel of the input, and prints its path. A kernel that fails does not
/// stop the others.
llvm::Error emit_kernels(const EmitOptions& options);

}  // namespace falx::jit
