#include "tools/driver/response_files.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/Program.h>

#include <sys/mman.h>

namespace falx::driver {

std::vector<std::string> expand_response_files(std::span<char* const> arguments) {
  llvm::BumpPtrAllocator memory;
  llvm::SmallVector<const char*> all{arguments.begin(), arguments.end()};
  llvm::cl::ExpansionContext expansion{memory, llvm::cl::TokenizeGNUCommandLine};
  if (auto error = expansion.expandResponseFiles(all))
    throw std::invalid_argument(llvm::toString(std::move(error)));
  return {all.begin(), all.end()};
}

std::string as_response_file(std::span<const std::string> arguments) {
  const int file = memfd_create("arguments", 0);
  if (file < 0)
    throw std::system_error(errno, std::generic_category(), "cannot pass the arguments on");
  llvm::raw_fd_ostream stream{file, /*shouldClose=*/false};
  for (const std::string& argument : arguments) {
    llvm::sys::printArg(stream, argument, /*Quote=*/true);
    stream << '\n';
  }
  return "@/proc/self/fd/" + std::to_string(file);
}

}  // namespace falx::driver
