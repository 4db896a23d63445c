#pragma once

#include "codegen/kernel.hpp"

#include <functional>
#include <vector>

namespace llvm {
class TargetMachine;
}

namespace falx::codegen {

struct Pass {
  llvm::StringRef name;
  std::function<llvm::Error(Kernel&)> run;
};

using Pipeline = std::vector<Pass>;

/// Runs the passes in order and verifies the result. With FALX_PRINT_PASSES=time it prints each
/// pass's time; with FALX_PRINT_PASSES=ir it also verifies and prints the IR after each.
llvm::Error run_pipeline(const Pipeline& pipeline, Kernel& kernel);

/// Runs passes of LLVM's own, named as for `opt -passes=`. They know no library function.
llvm::Error run_llvm_passes(llvm::Module& module, llvm::StringRef passes,
                            llvm::TargetMachine* target = nullptr);

}  // namespace falx::codegen
