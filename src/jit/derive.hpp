#pragma once

#include "codegen/kernel.hpp"
#include "jit/protocol.hpp"

namespace falx::jit {

/// The image of `kernel` with the functions that it calls linked in and its constants folded.
llvm::Expected<std::string> derive(codegen::Kernel& kernel, const Derivation& derivation,
                                   const OpenClProgram& imports);

}  // namespace falx::jit
