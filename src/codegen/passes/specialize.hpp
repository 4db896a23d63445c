// Specializing a kernel on the values of its captures.
#pragma once

#include "codegen/passes/captures.hpp"

#include <vector>

namespace falx::codegen {

/// Puts the known integers in place of the loads of those captures.
///
/// Needs:  the closure as the first parameter.
void bind_constants(Kernel& kernel, const KnownCaptures& captures);

/// The integer captures that are worth knowing, the most valuable first. They are needed if they
/// steer a loop, a division or a shift. Floating-point captures are never among them, so the
/// arithmetic on those stays as it is.
///
/// Needs:  optimize-scalar.
std::vector<Capture> find_constants(const Kernel& kernel, Keenness keenness);

}  // namespace falx::codegen
