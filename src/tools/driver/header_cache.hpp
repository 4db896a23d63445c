// Precompiled forms of <sycl/sycl.hpp>, one for each set of flags.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

namespace falx::driver {

struct PrecompiledHeader {
  std::filesystem::path file;
  std::vector<std::string> headers;  ///< All that went into it.
  std::string names;                 ///< Their identifiers, each between two spaces.

  bool mentions(const std::string& name) const { return names.contains(' ' + name + ' '); }
};

/// Builds it unless the cache has one whose headers are unchanged. Empty if there is no cache, or
/// the build fails. `configuration` is Clang's, and the header to compile lies beside it.
std::optional<PrecompiledHeader> precompiled_header(const std::filesystem::path& configuration,
                                                    std::span<const std::string> flags);

}  // namespace falx::driver
