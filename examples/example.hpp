// What the examples share: a queue, a stopwatch and a verdict.
#pragma once

#include <sycl/sycl.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <random>
#include <vector>

inline std::vector<float> random_floats(std::size_t count, unsigned seed) {
  std::mt19937 engine{seed};
  std::uniform_real_distribution<float> unit;
  std::vector<float> values(count);
  for (float& value : values) value = unit(engine);
  return values;
}

/// The shortest of a few runs, since the first also compiles the kernels.
template <typename Submit>
double best_seconds(sycl::queue& queue, Submit submit) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 4; ++run) {
    const auto start = std::chrono::steady_clock::now();
    submit();
    queue.wait_and_throw();
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    best = std::min(best, time.count());
  }
  return best;
}

/// Runs an example on the default device, and returns the program's exit status.
inline int run_example(bool (*example)(sycl::queue&)) {
  constexpr int no_device_status = 77;  // Test runners take it for a skip.
  int status_on_error = no_device_status;
  try {
    sycl::queue queue{sycl::property::queue::in_order{}};
    status_on_error = EXIT_FAILURE;
    std::printf("Device: %s (%s)\n",
                queue.get_device().get_info<sycl::info::device::name>().c_str(),
                queue.get_device().get_platform().get_info<sycl::info::platform::name>().c_str());
    const bool right = example(queue);
    std::printf("Result: %s\n", right ? "correct" : "WRONG");
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return status_on_error;
  }
}
