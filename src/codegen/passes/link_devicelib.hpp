#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Gives a body to each function that the kernel declares and src/devicelib defines. To use a
/// library function later on, a target calls it by name and runs `preparation_pipeline` again.
///
/// Needs:  nothing.
/// Leaves: those functions and all they use in the module, as they came from the compiler.
llvm::Error link_devicelib(Kernel& kernel);

/// The same, from another library of src/devicelib.
llvm::Error link_library(Kernel& kernel, llvm::StringRef bitcode);

}  // namespace falx::codegen
