// A Clang command line, sorted by what each part means to a precompiled header.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace falx::driver {

inline constexpr const char* include_path_variables[] = {"CPATH", "CPLUS_INCLUDE_PATH"};

struct Compilation {
  std::vector<std::string> sources;
  std::vector<std::string> flags;   ///< Any of them may change what a header means.
  std::vector<std::string> macros;  ///< Each is "-D..." or "-U...".
  std::vector<std::string> include_folders;
};

/// Empty if any argument is not known to be safe.
std::optional<Compilation> sort_arguments(std::span<const std::string> arguments);

}  // namespace falx::driver
