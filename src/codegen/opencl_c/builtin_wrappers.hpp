// OpenCL C has some ten thousand overloads of its built-in functions, nearly all of which SYCL has
// too. So each program gets a C++ file that forwards those that it calls.
#pragma once

#include <llvm/IR/Module.h>

#include <string>
#include <vector>

namespace falx::opencl_c {

/// The source that defines the built-ins which `module` declares; empty if there are none.
std::string write_wrappers(const llvm::Module& module);

/// The built-ins whose wrappers Clang's `log` finds fault with.
std::vector<std::string> failed_wrappers(llvm::StringRef log);

}  // namespace falx::opencl_c
