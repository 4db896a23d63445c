// Specializing a kernel on the values of its captures.
#pragma once

#include "codegen/cpu/host_abi.hpp"
#include "codegen/kernel.hpp"

#include <vector>

namespace falx::cpu {

/// Puts the variant's constants in place of the loads of those captures.
///
/// Needs:  bind-launch.
void bind_constants(codegen::Kernel& kernel, const Variant& variant);

/// The integer captures that are worth knowing, the most valuable first; none if the kernel has no
/// loop, division or shift that they steer. Floating-point captures are never among them, so the
/// arithmetic on those stays as it is.
///
/// Needs:  optimize-scalar.
std::vector<Capture> find_constants(const codegen::Kernel& kernel);

}  // namespace falx::cpu
