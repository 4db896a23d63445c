// The pull of gravity between all pairs of bodies, written as for a GPU: each work-group loads a
// tile of bodies into local memory, and each work-item sums the pull on its own body.
#include "example.hpp"

#include <cmath>

namespace {

constexpr std::size_t body_count = 8192;
constexpr std::size_t tile_size = 256;
constexpr float softening = 1e-3f;  // Keeps the pull finite when two bodies meet.

struct Body {
  float x, y, z, mass;
};

struct Pull {
  float x = 0, y = 0, z = 0;

  void add(const Body& self, const Body& other) {
    const float dx = other.x - self.x;
    const float dy = other.y - self.y;
    const float dz = other.z - self.z;
    const float inverse_distance = sycl::rsqrt(dx * dx + dy * dy + dz * dz + softening);
    const float strength = other.mass * inverse_distance * inverse_distance * inverse_distance;
    x += dx * strength;
    y += dy * strength;
    z += dz * strength;
  }
};

void compute_pulls(sycl::queue& queue, const Body* bodies, Pull* pulls) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<Body> tile{tile_size, handler};
    handler.parallel_for(sycl::nd_range<1>{body_count, tile_size}, [=](sycl::nd_item<1> item) {
      const std::size_t lane = item.get_local_id(0);
      const Body self = bodies[item.get_global_id(0)];
      Pull pull;
      for (std::size_t first = 0; first < body_count; first += tile_size) {
        tile[lane] = bodies[first + lane];
        sycl::group_barrier(item.get_group());
        for (std::size_t other = 0; other < tile_size; ++other) pull.add(self, tile[other]);
        sycl::group_barrier(item.get_group());
      }
      pulls[item.get_global_id(0)] = pull;
    });
  });
}

bool agrees_with_host(const Body* bodies, const Pull* pulls) {
  for (std::size_t self = 0; self < body_count; self += 13) {
    Pull expected;
    for (std::size_t other = 0; other < body_count; ++other)
      expected.add(bodies[self], bodies[other]);
    const Pull& actual = pulls[self];
    const float error =
        std::hypot(actual.x - expected.x, actual.y - expected.y, actual.z - expected.z);
    if (!(error < 1e-4f)) return false;
  }
  return true;
}

bool nbody(sycl::queue& queue) {
  Body* bodies = sycl::malloc_shared<Body>(body_count, queue);
  Pull* pulls = sycl::malloc_shared<Pull>(body_count, queue);
  const std::vector<float> place = random_floats(3 * body_count, 1);
  for (std::size_t i = 0; i < body_count; ++i)
    bodies[i] = {place[3 * i], place[3 * i + 1], place[3 * i + 2], 1.0f / body_count};

  const double seconds = best_seconds(queue, [&] { compute_pulls(queue, bodies, pulls); });
  std::printf("N-body: %zu bodies in %.1f ms, %.2f billion interactions a second\n", body_count,
              seconds * 1e3, body_count * body_count / seconds / 1e9);

  const bool right = agrees_with_host(bodies, pulls);
  sycl::free(bodies, queue);
  sycl::free(pulls, queue);
  return right;
}

}  // namespace

int main() { return run_example(nbody); }
