// A square root and a division take turns on one slow unit. AVX-512's estimate of 1 / sqrt(x), with
// one step of Newton's method, is several times faster and stays within SYCL's 2 ULP.
#pragma once

#include "codegen/cpu/target.hpp"
#include "codegen/kernel.hpp"

namespace falx::cpu {

/// Keeps the device library from supplying `rsqrt` for float, on a target with the estimate.
///
/// Needs:  a kernel fresh from its image.
void keep_rsqrt(codegen::Kernel& kernel, const Target& target);

/// Needs:  vectorize.
void estimate_rsqrt(codegen::Kernel& kernel, const Target& target);

}  // namespace falx::cpu
