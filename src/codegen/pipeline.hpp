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

/// Makes a pass of a function that cannot fail.
template <typename Function>
auto sure(Function function) {
  return [function](Kernel& kernel) -> llvm::Error {
    function(kernel);
    return llvm::Error::success();
  };
}

/// Runs the passes in order and verifies the result. With FALX_PRINT_PASSES=time it prints each
/// pass's time; with FALX_PRINT_PASSES=ir it also verifies and prints the IR after each.
llvm::Error run_pipeline(const Pipeline& pipeline, Kernel& kernel);

/// LLVM's usual pipeline, less what hides shapes or multiplies divergent paths: partial redundancy
/// elimination, jump threading and unswitching.
inline constexpr llvm::StringLiteral scalar_passes =
    "function(sroa<modify-cfg>,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-mssa(loop-rotate,licm),simplifycfg,instcombine<no-verify-fixpoint>,"
    "loop(indvars,loop-deletion),loop-unroll<O3;no-partial;no-runtime;no-peeling>,"
    "sroa<modify-cfg>,gvn<no-pre>,sccp,correlated-propagation,instcombine<no-verify-fixpoint>,dse,"
    "loop-mssa(licm),adce,simplifycfg<switch-range-to-icmp>,instcombine<no-verify-fixpoint>,"
    "sroa<modify-cfg>)";

/// Runs passes of LLVM's own, named as for `opt -passes=`. They know no library function.
llvm::Error run_llvm_passes(llvm::Module& module, llvm::StringRef passes,
                            llvm::TargetMachine* target = nullptr);

}  // namespace falx::codegen
