// Each kernel's SPIR-V is made in a forked process, and a fork takes time in proportion to the
// memory of the process. So the forks are made by a helper: a copy of Clang from before it parsed.
#pragma once

#include "codegen/image_builder.hpp"

namespace falx::plugin {

/// Does nothing after the first time. The helper ends with this process.
void start_spirv_helper();

/// Like codegen::add_spirv.
void add_spirv_through_helper(codegen::ImageContents& contents);

}  // namespace falx::plugin
