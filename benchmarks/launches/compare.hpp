// What a launch costs through Falx and through the plain driver, on the same device in one process.
// docs/benchmarks.md has the method.
#pragma once

#include "median.hpp"

#include <sycl/sycl.hpp>

#include <print>

namespace bench {

inline constexpr std::size_t items = 32;
inline constexpr int launches = 1000;
inline constexpr int rounds = 31;

struct Sycl {
  void launch(int n) {
    queue.parallel_for(sycl::nd_range<1>{items, items},
                       [x = memory, n](sycl::nd_item<1> item) { x[item.get_global_id(0)] += n; });
  }
  void wait() { queue.wait(); }

  sycl::queue queue{sycl::property::queue::in_order{}};
  int* memory = sycl::malloc_device<int>(items, queue);
};

template <typename Program>
double microseconds_each(Program& program, bool waits_for_each) {
  const auto start = std::chrono::steady_clock::now();
  for (int n = 0; n < launches; ++n) {
    program.launch(n % 2);
    if (waits_for_each) program.wait();
  }
  program.wait();
  return std::chrono::duration<double, std::micro>{std::chrono::steady_clock::now() - start}
             .count() /
         launches;
}

template <typename Plain>
void compare(const char* name, Sycl& falx, Plain& plain, bool waits_for_each) {
  std::vector<double> ours, theirs, ratios;
  for (int round = 0; round < rounds; ++round) {
    ours.push_back(microseconds_each(falx, waits_for_each));
    theirs.push_back(microseconds_each(plain, waits_for_each));
    ratios.push_back(ours.back() / theirs.back());
  }
  std::println("{:<42}{:>8.2f}{:>8.2f}{:>8.2f}", name, median(ours), median(theirs),
               median(ratios));
}

template <typename Plain>
int compare_launches() try {
  Sycl falx;
  Plain plain{falx.queue.get_device()};
  std::println("{:<42}{:>8}{:>8}{:>8}", "microseconds for each launch", "Falx", "plain", "ratio");
  compare("launch and wait", falx, plain, true);
  compare("a stream of launches", falx, plain, false);
  for (int i = 0; i < 10'000; ++i) sycl::malloc_device<int>(1000, falx.queue);
  compare("launch and wait, 10,000 allocations", falx, plain, true);
  compare("a stream of launches, 10,000 allocations", falx, plain, false);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

}  // namespace bench
