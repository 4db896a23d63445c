// Heat spreading through a plate with cold edges: a stream of stencil kernels on device memory,
// then a reduction. The plate starts as one sine wave, so the exact answer is known.
#include "example.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace {

constexpr std::size_t size = 1000;
constexpr int steps = 100;
constexpr float rate = 0.2f;
constexpr float frequency = 37 * std::numbers::pi_v<float> / (size - 1);

const sycl::range<2> plate{size, size};

float wave(sycl::id<2> cell) {
  return sycl::sin(frequency * cell[0]) * sycl::sin(frequency * cell[1]);
}

void step(sycl::queue& queue, const float* now, float* next) {
  queue.parallel_for(plate, [=](sycl::item<2> cell) {
    const std::size_t i = cell.get_linear_id();
    if (cell[0] == 0 || cell[0] == size - 1 || cell[1] == 0 || cell[1] == size - 1) {
      next[i] = 0;
      return;
    }
    const float around = now[i - 1] + now[i + 1] + now[i - size] + now[i + size];
    next[i] = now[i] + rate * (around - 4 * now[i]);
  });
}

/// Each step leaves the wave's shape alone, and scales it by the same factor.
float largest_error(sycl::queue& queue, const float* heat) {
  const float scale = std::pow(1 - 4 * rate * (1 - std::cos(double{frequency})), steps);
  float* largest = sycl::malloc_shared<float>(1, queue);
  *largest = 0;
  queue.parallel_for(plate, sycl::reduction(largest, sycl::maximum<float>{}),
                     [=](sycl::item<2> cell, auto& maximum) {
                       const float error = heat[cell.get_linear_id()] - scale * wave(cell.get_id());
                       maximum.combine(sycl::isnan(error) ? INFINITY : sycl::fabs(error));
                     });
  queue.wait_and_throw();
  const float result = *largest;
  sycl::free(largest, queue);
  return result;
}

bool heat(sycl::queue& queue) {
  float* now = sycl::malloc_device<float>(plate.size(), queue);
  float* next = sycl::malloc_device<float>(plate.size(), queue);

  const double seconds = best_seconds(queue, [&] {
    queue.parallel_for(
        plate, [=](sycl::item<2> cell) { now[cell.get_linear_id()] = wave(cell.get_id()); });
    for (int done = 0; done < steps; ++done) {
      step(queue, now, next);
      std::swap(now, next);
    }
  });
  std::printf("Heat: %d steps of %zu x %zu in %.1f ms, %.2f billion cells a second\n", steps, size,
              size, seconds * 1e3, steps * plate.size() / seconds / 1e9);

  const bool right = largest_error(queue, now) < 1e-4f;
  sycl::free(now, queue);
  sycl::free(next, queue);
  return right;
}

}  // namespace

int main() { return run_example(heat); }
