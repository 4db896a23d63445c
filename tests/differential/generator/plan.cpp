#include "plan.hpp"

#include "../limits.hpp"

namespace falx::differential {
namespace {

using Sizes = LaunchPlan::Sizes;

/// More than the host backend specializes one kernel for.
constexpr int many_launches = 12;

long product(const Sizes& sizes) { return sizes[0] * sizes[1] * sizes[2]; }

Sizes local_sizes(Random& random, int dimensions) {
  if (dimensions == 1) return {random.pick({1, 3, 7, 16, 24, 32, 33, 64, 64, 100, 128, 256}), 1, 1};
  if (dimensions == 2 && random.chance(20)) return {16, 16, 1};
  if (dimensions == 2) return {random.pick({1, 4, 7, 8, 16, 32}), random.pick({1, 2, 3, 8}), 1};
  return {random.pick({1, 4, 5, 8, 16}), random.pick({1, 3, 4}), random.pick({1, 2, 4})};
}

LaunchPlan make_launch(Random& random, const Plan& plan, bool has_offset) {
  constexpr int longest[] = {700, 70, 20};
  LaunchPlan launch;
  if (plan.has_groups) launch.local = local_sizes(random, plan.dimensions);
  do {
    for (int axis = 0; axis < plan.dimensions; ++axis)
      launch.global[axis] = launch.local[axis] *
                            random.between(1, plan.has_groups ? 4 : longest[plan.dimensions - 1]);
  } while (product(launch.global) > max_items);
  for (int axis = 0; axis < plan.dimensions && has_offset; ++axis)
    launch.offset[axis] = random.pick({0L, 1L, 5L, 64L, 250L, (1L << 31) - 21, (1L << 32) - 21});
  return launch;
}

}  // namespace

Plan make_plan(Random& random, Size size) {
  Plan plan;
  plan.dimensions = random.pick({1, 1, 2, 2, 2, 3});
  plan.is_maze = random.chance(40);
  plan.declares_first = random.chance(70);
  plan.has_groups = random.chance(60);
  plan.has_barriers = plan.has_groups && random.chance(65);
  plan.has_collectives = plan.has_groups && random.chance(30);
  if (plan.has_collectives) plan.sub_group_size = random.pick({0, 0, 0, 1, 2, 4, 8, 16, 32});
  plan.tile_type = random.pick({u8, i16, i32, u32, u64, f32});
  const bool has_offset = random.chance(15);
  int launches = 1;
  if (size == Size::small) {
    plan.statements = random.between(2, plan.is_maze ? 8 : 4);
  } else {
    plan.statements = random.between(3, plan.is_maze ? 30 : 16);
    plan.outputs = output_count;
    launches = plan.has_groups && random.chance(6) ? many_launches : 2;
  }
  for (int launch = 0; launch < launches; ++launch)
    plan.launches.push_back(make_launch(random, plan, has_offset));
  return plan;
}

}  // namespace falx::differential
