#pragma once

#include "codegen/pipeline.hpp"

namespace falx::codegen {

/// A math function that no instruction computes exactly is a call to a pure function named
/// `falx.math.NAME.f32` or `.f64`, with NAME from C: `falx.math.atan2.f32`. LLVM cannot fold it.
inline constexpr llvm::StringLiteral math_prefix = "falx.math.";

enum class DebugInfo { strip, keep };

/// The passes that every target starts with. Running them again changes nothing.
///
/// Needs:  a kernel fresh from its image.
/// Leaves: one function, `entry_name`, with its locals in registers and otherwise unoptimized.
///         It calls only LLVM intrinsics, `math_prefix` functions, and these built-ins:
///         - ids and sizes, with a constant axis, and local memory: pure and speculatable;
///         - barriers, with a constant scope, and shuffles: convergent;
///         - `__falx_trap`, followed by `ret`.
///         Atomics and fences are LLVM instructions, in the sync scope "subgroup", "workgroup",
///         "device" or the default one. Globals are constant.
Pipeline preparation_pipeline(DebugInfo debug_info = DebugInfo::strip);

}  // namespace falx::codegen
