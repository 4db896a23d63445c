#pragma once

#include <falx/api.hpp>

#include <filesystem>

namespace falx {

/// The folder that holds bin/ and lib/, found from where libfalx was loaded.
FALX_API const std::filesystem::path& install_prefix();

inline std::filesystem::path compiler_file() { return install_prefix() / "bin" / "falx-jit"; }

/// The code that falx-ship has compiled ahead of time; empty in any other tree.
FALX_API const std::filesystem::path& precompiled_folder();

/// Throws errc::build for a kernel that has no code there. `option` is what falx-ship lacked.
[[noreturn]] FALX_API void fail_as_not_shipped(std::string_view kernel, std::string_view option);

}  // namespace falx
