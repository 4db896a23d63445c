// Forces between particles.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

Workload nbody(Device& device) {
  constexpr int tile_size = 128;
  const int n = device.size(4096, 131'072);
  std::vector<sycl::float4> initial(n);
  for (sycl::float4& body : initial)
    for (int i = 0; i < 4; ++i) body[i] = random_value(0.0f, 1.0f);
  const sycl::float4* bodies = device.upload(initial);
  auto* pulls = device.allocate<sycl::float4>(n);
  const float softening = at_run_time(1e-3f);
  const auto run = [=, &device] {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<sycl::float4> tile{tile_size, handler};
      handler.parallel_for(sycl::nd_range<1>(n, tile_size), [=](sycl::nd_item<1> item) {
        const int lane = item.get_local_id(0);
        const sycl::float4 self = bodies[item.get_global_id(0)];
        sycl::float4 pull{0.0f};
        for (int first = 0; first < n; first += tile_size) {
          tile[lane] = bodies[first + lane];
          sycl::group_barrier(item.get_group());
          for (int j = 0; j < tile_size; ++j) {
            const sycl::float4 other = tile[j];
            const float dx = other.x() - self.x();
            const float dy = other.y() - self.y();
            const float dz = other.z() - self.z();
            const float inverse = sycl::rsqrt(dx * dx + dy * dy + dz * dz + softening);
            const float strength = other.w() * inverse * inverse * inverse;
            pull.x() += dx * strength;
            pull.y() += dy * strength;
            pull.z() += dz * strength;
          }
          sycl::group_barrier(item.get_group());
        }
        pulls[item.get_global_id(0)] = pull;
      });
    });
  };
  return {{16.0 * n, 16.0 * n, 19.0 * n * n}, {1e-4}, device.output<float>(pulls, n), run, [=] {
            twin_nbody(pulls, bodies, softening, n);
          }};
}

struct Point {
  double x, y, z;
};

/// Atoms near the points of a cubic lattice, each with a list of the 124 around it.
Workload lennard_jones(Device& device) {
  const int side = device.size(25, 80);
  const int n = side * side * side;
  std::vector<Point> initial;
  std::vector<int> lists(124 * n);
  for (int i = 0; i < n; ++i) {
    const int x = i % side, y = i / side % side, z = i / (side * side);
    initial.push_back(
        {x + random_value(-0.1, 0.1), y + random_value(-0.1, 0.1), z + random_value(-0.1, 0.1)});
    const auto near = [side](int center, int step) { return (center + step - 2 + side) % side; };
    for (int cell = 0, listed = 0; cell < 125; ++cell) {
      const int other =
          (near(z, cell / 25) * side + near(y, cell / 5 % 5)) * side + near(x, cell % 5);
      if (other != i) lists[listed++ * n + i] = other;
    }
  }
  const int list_length = lists.size() / n;
  const Point* positions = device.upload(initial);
  const int* neighbors = device.upload(lists);
  auto* forces = device.allocate<Point>(n);
  const double cutoff_squared = at_run_time(6.25);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::nd_range<1>(round_up(n, 128), 128), [=](sycl::nd_item<1> item) {
      const int i = item.get_global_id(0);
      if (i >= n) return;
      const Point self = positions[i];
      Point force{0, 0, 0};
      for (int j = 0; j < list_length; ++j) {
        const Point other = positions[neighbors[j * n + i]];
        const double dx = self.x - other.x, dy = self.y - other.y, dz = self.z - other.z;
        const double r2 = dx * dx + dy * dy + dz * dz;
        if (r2 < cutoff_squared) {
          const double inverse2 = 1.0 / r2;
          const double inverse6 = inverse2 * inverse2 * inverse2;
          const double strength = inverse2 * inverse6 * (48.0 * inverse6 - 24.0);
          force.x += dx * strength;
          force.y += dy * strength;
          force.z += dz * strength;
        }
      }
      forces[i] = force;
    });
  };
  const double pairs = lists.size();
  return {
      {4 * pairs + 24.0 * n, 24.0 * n, 15 * pairs, Arithmetic::float64},
      {1e-12},
      device.output<double>(forces, n),
      run,
      [=] { twin_lennard_jones(forces, positions, neighbors, list_length, cutoff_squared, n); }};
}

const Kind kind{"particles", {{"nbody", nbody}, {"lennard_jones", lennard_jones}}};

}  // namespace
}  // namespace bench
