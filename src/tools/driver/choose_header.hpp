#pragma once

#include <filesystem>
#include <span>

namespace falx::driver {

/// A precompiled <sycl/sycl.hpp> with which Clang's `arguments` mean what they do without. Empty if
/// that is not certain.
std::filesystem::path choose_header(const std::filesystem::path& configuration,
                                    std::span<const std::string> arguments);

}  // namespace falx::driver
