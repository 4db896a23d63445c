// Arrays of structs, where neighboring work-items do not read neighboring numbers.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

struct Particle {
  float position[3];
  float velocity[3];
  float mass;
};

Workload move_particles(Device& device) {
  const auto n = device.size<std::size_t>(400'009, 6'400'009);
  std::vector<Particle> initial(n);
  for (Particle& particle : initial) {
    for (float& coordinate : particle.position) coordinate = random_value(0.0f, 1.0f);
    for (float& speed : particle.velocity) speed = random_value(-1.0f, 1.0f);
    particle.mass = random_value(1.0f, 2.0f);
  }
  const Particle* before = device.upload(initial);
  auto* after = device.allocate<Particle>(n);
  const float dt = at_run_time(0.01f);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::range<1>{n}, [=](sycl::id<1> i) {
      Particle particle = before[i];
      const float drag = 1.0f - dt / particle.mass;
      particle.velocity[2] -= 9.81f * dt;
      for (int axis = 0; axis < 3; ++axis) {
        particle.velocity[axis] *= drag;
        if (particle.position[axis] < 0.05f)
          particle.velocity[axis] = sycl::fabs(particle.velocity[axis]);
        particle.position[axis] += particle.velocity[axis] * dt;
      }
      after[i] = particle;
    });
  };
  return {{28.0 * n, 28.0 * n, 12.0 * n}, {1e-6}, device.output<float>(after, n), run, [=] {
            twin_move_particles(after, before, dt, n);
          }};
}

struct Pixel {
  std::uint8_t red, green, blue;
};

Workload grayscale(Device& device) {
  const int width = device.size(1921, 7681);
  const int height = device.size(1081, 4321);
  const int n = width * height;
  std::vector<Pixel> photo(n);
  const auto shade = [] { return random_value<std::uint8_t>(0, 255); };
  for (Pixel& pixel : photo) pixel = {shade(), shade(), shade()};
  const Pixel* in = device.upload(photo);
  auto* out = device.allocate<std::uint8_t>(n);
  const sycl::range<2> grid(round_up(height, 8), round_up(width, 32));
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::nd_range<2>{grid, {8, 32}}, [=](sycl::nd_item<2> item) {
      const int y = item.get_global_id(0);
      const int x = item.get_global_id(1);
      if (x < width && y < height) {
        const Pixel pixel = in[y * width + x];
        out[y * width + x] = (77 * pixel.red + 150 * pixel.green + 29 * pixel.blue + 128) >> 8;
      }
    });
  };
  return {{3.0 * n, 1.0 * n, 7.0 * n, Arithmetic::int32},
          {},
          device.output<std::uint8_t>(out, n),
          run,
          [=] { twin_grayscale(out, in, width, height); }};
}

const Kind kind{"structs", {{"move_particles", move_particles}, {"grayscale", grayscale}}};

}  // namespace
}  // namespace bench
