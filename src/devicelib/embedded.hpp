#pragma once

#include <string_view>

namespace falx::devicelib {

/// The whole device library as one LLVM module.
std::string_view bitcode();

/// The math functions of the CPU and of PTX, already optimized, as another.
std::string_view math_forms();

}  // namespace falx::devicelib
