#pragma once

#include <llvm/Support/Error.h>

#include <string>

namespace falx::jit {

/// Links one object into a shared library, which depends on only the system libraries it calls.
/// It takes over the process's standard output.
llvm::Expected<std::string> link_library(llvm::StringRef object);

}  // namespace falx::jit
