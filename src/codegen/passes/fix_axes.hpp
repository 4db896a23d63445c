#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Asks for all three axes where the axis is not a constant, and selects.
///
/// Needs:  set-device-attributes.
/// Leaves: 0, 1 or 2 as the axis of every id and size.
///
///   before              after
///   x = local_id(a)     x = a == 0 ? local_id(0) : a == 1 ? local_id(1) : local_id(2)
llvm::Error fix_axes(Kernel& kernel);

}  // namespace falx::codegen
