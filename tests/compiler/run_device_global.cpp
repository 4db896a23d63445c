// RUN: falx-find-device
// RUN: falx++ -DLIBRARY -fPIC -shared %s -o %t.so
// RUN: falx++ -std=c++20 -O2 %s %t.so -o %t && %t | FileCheck %s

#include <sycl/sycl.hpp>

namespace oneapi = sycl::ext::oneapi::experimental;

SYCL_EXTERNAL extern oneapi::device_global<int> common;
SYCL_EXTERNAL int count_calls(sycl::kernel_handler kernel);
static oneapi::device_global<int> own;
static constexpr sycl::specialization_id<int> step{100};

#ifdef LIBRARY
SYCL_EXTERNAL oneapi::device_global<int> common{7};
SYCL_EXTERNAL int count_calls(sycl::kernel_handler kernel) {
  oneapi::printf("library %d\n", common.get());
  return own += kernel.get_specialization_constant<step>();
}
#else
int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  for (int round = 0; round < 2; ++round)
    queue.single_task([](sycl::kernel_handler kernel) {
      common += 1;
      own -= kernel.get_specialization_constant<step>();
      const int calls = count_calls(kernel);
      oneapi::printf("program %d %d\n", own.get(), calls);
    });
  queue.wait();
}
#endif

// CHECK:      library 8
// CHECK-NEXT: program -100 100
// CHECK-NEXT: library 9
// CHECK-NEXT: program -200 200
