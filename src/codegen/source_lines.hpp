// Which lines of a kernel are the user's own.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instruction.h>

namespace falx::codegen {

/// Whether `scope` is in a header of Falx or of the system.
bool is_library_code(const llvm::DIScope& scope);

/// "FILE:LINE" of the innermost line that is the user's own, or else how to get one.
std::string source_line(const llvm::Instruction& instruction);

}  // namespace falx::codegen
