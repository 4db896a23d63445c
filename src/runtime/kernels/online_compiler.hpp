// Asking falx-jit for more than machine code.
#pragma once

#include "jit/protocol.hpp"

#include <filesystem>

namespace falx {

/// Changes whenever falx-jit does; empty without one.
const std::string& compiler_stamp();
inline bool has_online_compiler() { return !compiler_stamp().empty(); }

/// The code cache's folder for images; empty if there is no cache.
std::filesystem::path image_cache();

/// Throws errc::build, which names `subject`, unless the request succeeds.
jit::Reply ask_compiler(const jit::Request& request, std::string_view subject);

}  // namespace falx
