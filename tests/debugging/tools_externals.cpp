// A SYCL_EXTERNAL function that the host lacks, or has with another type, works under the tools.
// RUN: falx++ -g -DLIBRARY -c %s -o %t.o && falx++ -g %s %t.o -o %t && %t | FileCheck %s
// RUN: falx++ -O1 -fsanitize=address -DLIBRARY -c %s -o %t.o
// RUN: falx++ -O1 -fsanitize=address %s %t.o -o %t && %t | FileCheck %s
// CHECK: 8 12 24
#include <sycl/sycl.hpp>

#ifdef __SYCL_DEVICE_ONLY__
using Real = float;
SYCL_EXTERNAL int twice(int value);
#else
using Real = double;
#endif

SYCL_EXTERNAL Real bytes_of_three();

#ifdef LIBRARY
#ifdef __SYCL_DEVICE_ONLY__
int twice(int value) { return 2 * value; }
#endif
Real bytes_of_three() { return 3 * sizeof(Real); }
#else
int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  int* results = sycl::malloc_shared<int>(2, queue);
  queue.single_task([results] {
    results[0] = 0;
#ifdef __SYCL_DEVICE_ONLY__
    results[0] = twice(4);
#endif
  });
  queue.single_task([results] { results[1] = static_cast<int>(bytes_of_three()); }).wait();
  std::printf("%d %d %g\n", results[0], results[1], bytes_of_three());
  sycl::free(results, queue);
}
#endif
