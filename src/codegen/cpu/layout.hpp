#pragma once

#include <cstdint>

namespace falx::cpu {

/// The shape of a chunk: the work-items that run together, in lockstep. A chunk is `rows` vectors
/// of `lanes` work-items, and its first id along each axis is a multiple of its extent there.
struct Layout {
  unsigned lanes = 1;
  unsigned rows = 1;
  unsigned lane_axis = 0;
  unsigned row_axis = 1;

  unsigned items() const { return lanes * rows; }
  bool is_scalar() const { return items() == 1; }
  unsigned extent(unsigned axis) const {
    if (axis == lane_axis) return lanes;
    return axis == row_axis ? rows : 1;
  }
};

}  // namespace falx::cpu
