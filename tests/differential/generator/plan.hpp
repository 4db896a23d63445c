#pragma once

#include "random.hpp"
#include "terms.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace falx::differential {

/// By axis, so the last dimension comes first.
struct LaunchPlan {
  using Sizes = std::array<long, 3>;
  Sizes global{1, 1, 1};
  Sizes local{1, 1, 1};
  Sizes offset{};
};

/// Small kernels compile several times sooner, so a long run can try more of them.
enum class Size : std::uint8_t { small, full };

/// What is settled about a kernel before its body is written.
struct Plan {
  int dimensions = 1;
  int statements = 1;
  int outputs = 1;
  bool is_maze = false;  ///< Much control flow, and little else.
  /// Loop variables outlive their loops, so a jump out of several passes no end of a scope.
  bool declares_first = false;
  bool has_groups = false;
  bool has_barriers = false;
  bool has_collectives = false;
  int sub_group_size = 0;  ///< 0 leaves it to the device.
  Type tile_type;
  std::vector<LaunchPlan> launches;
};

Plan make_plan(Random& random, Size size);

}  // namespace falx::differential
