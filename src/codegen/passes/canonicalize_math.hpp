#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Gives each math function one spelling, whatever flags the user compiled with. The table is in
/// codegen/math_functions.cpp.
///
/// Needs:  no optimization so far, since LLVM folds what it knows with the host's library.
/// Leaves: no call to those functions of C, no inexact intrinsic and no `frem`.
///
///   before                      after
///   y = sinf(x)                 y = falx.math.sin.f32(x)
///   y = llvm.sin.f32(x)         y = falx.math.sin.f32(x)
///   y = sqrt(x)                 y = llvm.sqrt.f64(x)
///   sincosf(x, &s, &c)          s = falx.math.sin.f32(x); c = falx.math.cos.f32(x)
llvm::Error canonicalize_math(Kernel& kernel);

/// Multiplies where that gives a power's correctly rounded result.
///
/// Needs:  canonicalize-math; exponents are seen to be constant after inline-all.
/// Leaves: `x * x` for each `pow(x, 2)`.
llvm::Error expand_squares(Kernel& kernel);

}  // namespace falx::codegen
