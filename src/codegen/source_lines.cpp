#include "codegen/source_lines.hpp"

#include <llvm/Support/FormatVariadic.h>

namespace falx::codegen {

bool is_library_code(const llvm::DIScope& scope) {
  constexpr llvm::StringLiteral folders[] = {"include/sycl/", "include/falx/", "include/c++/",
                                             "usr/include/", "lib/clang/"};
  return llvm::any_of(folders, [&](auto folder) { return scope.getFilename().contains(folder); });
}

std::string source_line(const llvm::Instruction& instruction) {
  for (const llvm::DILocation* at = instruction.getDebugLoc(); at; at = at->getInlinedAt())
    if (!is_library_code(*at->getScope()) && at->getLine() != 0)
      return llvm::formatv("{0}:{1}", at->getFilename(), at->getLine());
  return "(compile with -g for lines)";
}

}  // namespace falx::codegen
