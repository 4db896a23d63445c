#pragma once

#include <falx/api.hpp>

#include <filesystem>

namespace falx {

/// The folder that holds bin/ and lib/, found from where libfalx was loaded.
FALX_API const std::filesystem::path& install_prefix();

inline std::filesystem::path compiler_file() { return install_prefix() / "bin" / "falx-jit"; }

}  // namespace falx
