#pragma once

#include "codegen/cpu/host_abi.hpp"

#include <llvm/Support/Error.h>

#include <filesystem>
#include <vector>

namespace falx::jit {

struct PrecompileOptions {
  std::vector<std::string> inputs;  ///< A program and its libraries.
  std::filesystem::path folder;
  std::vector<cpu::Isa> isas;
  std::vector<std::uint32_t> architectures;
  bool spirv = false;
  /// Each gets code of its own, beside the code that serves any.
  std::vector<std::array<std::uint32_t, 3>> group_sizes{};
};

/// Writes what the runtime would ask of falx-jit for the kernels of the inputs. A kernel that fails
/// does not stop the others.
llvm::Error precompile(const PrecompileOptions& options);

}  // namespace falx::jit
