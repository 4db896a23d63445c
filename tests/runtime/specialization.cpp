// A hot kernel is specialized on a capture that stays, and not on one that keeps changing.
// RUN: falx++ -O1 -g %s -o %t
// RUN: rm -rf %t.a %t.b
// RUN: export FALX_BACKEND=host FALX_DEVICE= \
// RUN:   && FALX_CACHE_DIR=%t.a %t stays | FileCheck %s --check-prefix=STAYS \
// RUN:   && FALX_CACHE_DIR=%t.b FALX_EXPLAIN=1 %t changes 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHANGES
#include <sycl/sycl.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <vector>

namespace {

constexpr int count = 1 << 20;

long compiled_forms() {
  const std::filesystem::path folder =
      std::filesystem::path{std::getenv("FALX_CACHE_DIR")} / "host";
  return std::count_if(std::filesystem::directory_iterator{folder}, {},
                       [](const auto& entry) { return entry.path().extension() == ".so"; });
}

bool runs_right(sycl::queue& queue, const int* in, int* out, int divisor) {
  // CHANGES: lanes along dimension 0
  // CHANGES-NEXT: specialization.cpp:[[@LINE+3]]: gather
  const auto kernel = [=](sycl::id<1> i) {
    // The load through an index is the slow one.
    out[i] = in[in[i]] / divisor / divisor % divisor;
  };
  queue.parallel_for(count, kernel).wait();
  return out[count - 1] == (count - 1) / divisor / divisor % divisor;
}

}  // namespace

int main(int, char** argv) try {
  sycl::queue queue;
  std::vector<int> in(count);
  std::vector<int> out(count);
  for (int i = 0; i < count; ++i) in[i] = i;
  bool right = true;
  if (std::string_view{argv[1]} == "stays") {
    do right &= runs_right(queue, in.data(), out.data(), 7);
    while (compiled_forms() < 2);
    // The specialized code must serve its own value, and no other.
    for (int round = 0; round < 400; ++round)
      right &= runs_right(queue, in.data(), out.data(), round < 399 ? 7 : 9);
  } else {
    for (int round = 0; round < 1000; ++round)
      right &= runs_right(queue, in.data(), out.data(), 2 + (round / 10));
  }
  // STAYS: right, in {{[23]}} forms
  // CHANGES: right, in {{[1-4]}} forms
  std::printf("%s, in %ld forms\n", right ? "right" : "wrong", compiled_forms());
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
