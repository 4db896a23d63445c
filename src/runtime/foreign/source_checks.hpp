// The user's sources and options, before any compiler sees them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace falx {

/// Without a byte order mark in front, or zeros behind.
std::string plain_text(std::string_view source);

/// In the host's byte order. Throws errc::invalid unless it has the form of a module of kernels,
/// since drivers crash on some files that do not.
std::string checked_spirv(std::string_view bytes);

enum class Unknown { refuse, drop };

/// OpenCL's build options, as arguments for Clang. Refusing throws errc::invalid.
std::vector<std::string> standard_options(const std::string& options, Unknown unknown);

}  // namespace falx
