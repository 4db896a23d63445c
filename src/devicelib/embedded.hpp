#pragma once

#include <string_view>

namespace falx::devicelib {

/// The whole device library as one LLVM module.
std::string_view bitcode();

/// The host backend's math functions, already optimized, as another.
std::string_view host_bitcode();

}  // namespace falx::devicelib
