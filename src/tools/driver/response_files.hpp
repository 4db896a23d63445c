#pragma once

#include <span>
#include <string>
#include <vector>

namespace falx::driver {

/// Replaces each `@FILE` with what it holds, as Clang would. Throws if one cannot be read.
std::vector<std::string> expand_response_files(std::span<char* const> arguments);

/// Returns one `@FILE` that stands for `arguments`, in this process and in what it becomes.
std::string as_response_file(std::span<const std::string> arguments);

}  // namespace falx::driver
