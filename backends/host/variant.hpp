// Which compiled form of a kernel a launch gets.
#pragma once

#include "codegen/cpu/host_abi.hpp"

#include <falx/launch_shape.hpp>

namespace falx::host {

/// A kernel is specialized on this many group sizes. Further ones share the generic form.
inline constexpr unsigned max_specializations = 8;

/// The instruction set of FALX_HOST_ISA. Throws if this CPU lacks it.
cpu::Isa chosen_isa();

/// The form that assumes all it can of this launch.
cpu::Variant specialized_variant(const LaunchShape& shape);

/// The form that serves any group size.
cpu::Variant generic_variant(const LaunchShape& shape);

}  // namespace falx::host
