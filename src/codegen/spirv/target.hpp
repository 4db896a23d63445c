#pragma once

#include "codegen/spirv/dialect.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>
#include <llvm/Target/TargetMachine.h>

#include <memory>
#include <string>

namespace falx::spirv {

/// A machine serves one module: LLVM's SPIR-V backend keeps the module's types in it.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>> create_target(Dialect dialect = {});

/// The words of a module that has been through pipeline(). It serves once in a process:
/// see run_isolated.
llvm::Expected<std::string> emit(llvm::Module& module, Dialect dialect = {});

}  // namespace falx::spirv
