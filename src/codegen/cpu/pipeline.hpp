#pragma once

#include "codegen/cpu/job.hpp"
#include "codegen/pipeline.hpp"

namespace falx::cpu {

/// From a prepared kernel to optimized IR for a CompiledKernel. The passes refer to `job`.
codegen::Pipeline pipeline(Job& job);

/// In place of that, for FALX_DEBUG.
codegen::Pipeline checking_pipeline(Job& job);

}  // namespace falx::cpu
