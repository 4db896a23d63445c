#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// An instruction that no device can run.
struct Violation {
  const llvm::Instruction* instruction;
  std::string message;  ///< The cause and the remedy, in the words of the source.
};

std::vector<Violation> find_violations(const Kernel& kernel);

/// Fails with the first violation. Judging after inlining lets pass whatever can never run, and
/// gives one verdict at every optimization level.
///
/// Needs:  drop-unused.
/// Leaves: the kernel as it was.
llvm::Error check_rules(Kernel& kernel);

}  // namespace falx::codegen
