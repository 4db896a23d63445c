#pragma once

#include "codegen/cpu/host_abi.hpp"
#include "codegen/kernel.hpp"

#include <llvm/Support/Error.h>

#include <string>

namespace falx::cpu {

enum class Output { object, assembly };

/// Compiles a kernel, fresh from its image, for this machine. The object is position-independent,
/// exports a CompiledKernel, and may call libc, libm, libgcc_s and SLEEF.
llvm::Expected<std::string> compile(codegen::Kernel& kernel, const Variant& variant, Output output);

}  // namespace falx::cpu
