#pragma once

#include <falx/api.hpp>

#include <filesystem>

namespace falx {

/// The folder that holds bin/ and lib/, found from where libfalx was loaded.
FALX_API const std::filesystem::path& install_prefix();

}  // namespace falx
