// Compiles OpenCL C by running Clang.
#pragma once

#include "codegen/kernel.hpp"
#include "jit/protocol.hpp"

namespace falx::jit {

/// The images of the program's kernels, and Clang's warnings.
llvm::Expected<Reply> compile_kernels(const OpenClProgram& program, llvm::LLVMContext& context);

/// Adds the functions that `kernel` still lacks, which the program must define.
llvm::Error link_imports(codegen::Kernel& kernel, const OpenClProgram& program);

}  // namespace falx::jit
