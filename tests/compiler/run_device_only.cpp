// RUN: falx-find-device
// RUN: falx++ -Wall -Werror -DEXPORTS -c %s -o %t.exports.o
// RUN: falx++ -Wall -Werror -O2 %s %t.exports.o -o %t && %t | FileCheck %s
// RUN: falx++ -g -flto -fuse-ld=lld-22 %s %t.exports.o -o %t && %t | FileCheck %s
// RUN: falx++ -E %s -o %t.ii && falx++ %t.ii %t.exports.o -o %t && %t | FileCheck %s
// RUN: falx++ -O1 -g -fsanitize=undefined -DEXPORTS -c %s -o %t.watched.o
// RUN: for exports in %t.watched.o %t.exports.o; do \
// RUN:   falx++ -g -fsanitize=undefined %s $exports -o %t; %t | FileCheck %s; done

#include "inputs/side.hpp"

namespace oneapi = sycl::ext::oneapi::experimental;

SYCL_EXTERNAL int side_elsewhere();

#ifdef EXPORTS
SYCL_EXTERNAL int side_elsewhere() { return 10 * side(); }
#else

// The host's branches never name these.
[[maybe_unused]] constexpr sycl::specialization_id<int> only_for_devices{300};
inline oneapi::device_global<int> counter{4000};

template <int Factor>
void launch(sycl::queue& queue, int* result) {
#ifdef __SYCL_DEVICE_ONLY__
  // This one changes the names of the lambdas after it.
  [[maybe_unused]] const auto extra = [] {};
#endif
  queue.single_task([=] { result[0] = Factor * side(); });
  queue.single_task([=] { result[1] = -Factor * side(); });
}

int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  int* results = sycl::malloc_shared<int>(6, queue);
  launch<3>(queue, results);
  launch<5>(queue, results + 2);
  queue.single_task([=]([[maybe_unused]] sycl::kernel_handler kernel) {
    results[4] = side_elsewhere();
#if __SYCL_DEVICE_ONLY__
    results[4] += kernel.get_specialization_constant<only_for_devices>() + counter;
#endif
  });
#ifdef __SYCL_DEVICE_ONLY__
  queue.single_task([=] { results[5] = 7; });
#else
  queue.single_task([=] { results[5] = 8; });
#endif
  queue.wait();

  // CHECK: host 1 10
  std::printf("host %d %d\n", side(), side_elsewhere());
  // CHECK: 6 -6 10 -10 4320 7
  for (int i = 0; i < 6; ++i) std::printf("%d ", results[i]);
}
#endif
