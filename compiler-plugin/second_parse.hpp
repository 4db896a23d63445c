// A file that tests __SYCL_DEVICE_ONLY__ is parsed a second time with that macro defined, and its
// kernels are taken from there. This is the front end's part; device_module.hpp is the pass's.
#pragma once

#include <clang/Frontend/CompilerInstance.h>

namespace falx::plugin {

/// Call it when the file has been parsed, before its code is generated. If the file needs a second
/// parse, that one's bitcode becomes the variable `device_module_name`.
void parse_again_if_needed(clang::CompilerInstance& compiler);

}  // namespace falx::plugin
