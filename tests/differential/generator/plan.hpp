#pragma once

#include "random.hpp"
#include "terms.hpp"

#include <array>
#include <vector>

namespace falx::differential {

/// By axis, so the last dimension comes first.
struct LaunchPlan {
  using Sizes = std::array<long, 3>;
  Sizes global{1, 1, 1};
  Sizes local{1, 1, 1};
  Sizes offset{};
};

/// What is settled about a kernel before its body is written.
struct Plan {
  int dimensions = 1;
  bool is_maze = false;  ///< Much control flow, and little else.
  bool has_groups = false;
  bool has_barriers = false;
  bool has_collectives = false;
  int sub_group_size = 0;  ///< 0 leaves it to the device.
  Type tile_type;
  std::vector<LaunchPlan> launches;
};

Plan make_plan(Random& random);

}  // namespace falx::differential
