#pragma once

#include <span>
#include <string>
#include <vector>

namespace falx::driver {

/// Rewrites the flags of Falx and of DPC++ to Clang's, and leaves all other arguments as they are.
/// Throws std::invalid_argument for a flag that cannot be honoured.
std::vector<std::string> translate_flags(std::span<const std::string> arguments);

}  // namespace falx::driver
