#pragma once

#include <string_view>

namespace falx::devicelib {

/// The whole device library as one LLVM module.
std::string_view bitcode();

}  // namespace falx::devicelib
