#pragma once

#include "codegen/cpu/analysis/shapes.hpp"
#include "codegen/cpu/target.hpp"

namespace falx::cpu {

/// A guess at the cycles that one chunk takes in the layout of `shapes`. It serves only to rank
/// layouts, so it counts what sets them apart: gathers, work shared by rows, dependent chains in
/// loops, spilled registers, and lanes that idle in a loop.
double estimate_cycles(const Shapes& shapes, const Target& target);

}  // namespace falx::cpu
