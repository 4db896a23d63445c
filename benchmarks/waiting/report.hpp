#pragma once

#include "../median.hpp"

#include <sycl/sycl.hpp>

namespace bench {

/// Prints the name and the median seconds of `command`, over rounds of `count` and a wait.
template <typename Command>
void report(const std::string& name, int count, sycl::queue& queue, Command command) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  for (double total = 0; times.size() < 3 || (times.size() < 15 && total < 0.5);) {
    const auto start = Clock::now();
    for (int each = 0; each < count; ++each) command();
    queue.wait_and_throw();
    const double seconds = std::chrono::duration<double>{Clock::now() - start}.count();
    if (!times.empty()) total += seconds;  // The first round compiles.
    times.push_back(seconds / count);
  }
  std::printf("%s:%g\n", name.c_str(), median(times));
}

}  // namespace bench
