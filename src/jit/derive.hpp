#pragma once

#include "codegen/kernel.hpp"
#include "jit/protocol.hpp"

namespace falx::jit {

/// The image of `kernel` with its SYCL_EXTERNAL functions linked in and its constants folded.
llvm::Expected<std::string> derive(codegen::Kernel& kernel, const Derivation& derivation);

}  // namespace falx::jit
