// RUN: falx-find-device
// RUN: for part in 1 2 3; do falx++ -fPIC -DPART=$part -c %S/inputs/part.cpp -o %t.$part.o; done
// RUN: falx++ -O2 -c %s -o %t.o
// RUN: llvm-ar rc %t.a %t.2.o
// RUN: falx++ -shared %t.3.o -o %t.so
// RUN: falx++ %t.o %t.1.o %t.a %t.so -Wl,--gc-sections -o %t && %t | FileCheck %s

// RUN: for part in 1 2; do \
// RUN:   falx++ -O2 -flto=thin -DPART=$part -c %S/inputs/part.cpp -o %t.$part.o; done
// RUN: falx++ -O2 -flto -fuse-ld=lld %s %t.1.o %t.2.o %t.so -Wl,--gc-sections -o %t
// RUN: %t | FileCheck %s
// RUN: llvm-readelf -S %t | grep falx_kernels

// CHECK: results 1 2 3, one inline kernel

#include "inputs/part.hpp"

#include <cstdio>

int main() {
  sycl::queue queue;
  int* results = sycl::malloc_shared<int>(3, queue);
  const bool shared = run_part<1>(queue, results) == inline_kernel() &&
                      run_part<2>(queue, results + 1) == inline_kernel() &&
                      run_part<3>(queue, results + 2) == inline_kernel();
  std::printf("results %d %d %d, %s\n", results[0], results[1], results[2],
              shared ? "one inline kernel" : "several inline kernels");
  sycl::free(results, queue);
}
