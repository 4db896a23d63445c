#pragma once

#include "codegen/pipeline.hpp"
#include "codegen/spirv/dialect.hpp"

#include <llvm/Support/Error.h>

#include <string>

namespace falx::spirv {

/// The passes from a kernel fresh from its image to what LLVM's SPIR-V backend takes.
codegen::Pipeline pipeline(Dialect dialect = {});

/// Compiles a kernel, fresh from its image, to the words of a SPIR-V module whose entry point
/// follows kernel_abi.hpp. A failure inside LLVM comes back as an error too.
llvm::Expected<std::string> compile(codegen::Kernel& kernel, Dialect dialect = {});

}  // namespace falx::spirv
