// RUN: falx-find-device
// RUN: falx++ -g -c %S/inputs/externals.cpp -o %t.part.o && llvm-ar rc %t.a %t.part.o
// RUN: falx++ -O1 -DIN_LIBRARY -fPIC -shared %S/inputs/externals.cpp -o %t.so
// RUN: falx++ -O1 -c %s -o %t.o
// RUN: falx++ %t.o %t.a %t.so -Wl,--gc-sections -o %t && %t | FileCheck %s
// RUN: not falx++ %t.o %t.so -o %t 2>&1 | FileCheck --check-prefix=MISSING %s

// MISSING: undefined {{.*}}from_group({{.*}}){{.*}}sycl_external

#include "inputs/externals.hpp"

template <typename Kernel>
void print_failure(sycl::queue& queue, Kernel kernel) {
  try {
    queue.single_task(kernel);
  } catch (const sycl::exception& error) {
    std::puts(error.what());
  }
}

int main() {
  sycl::queue queue;
  int* results = sycl::malloc_shared<int>(4, queue);
  queue.submit([&](sycl::handler& h) {
    h.set_specialization_constant<shared_constant>(1000);
    h.parallel_for(sycl::nd_range<1>(4, 4),
                   [=](sycl::nd_item<1> item, sycl::kernel_handler kernel) {
                     const int i = item.get_global_id(0);
                     const Pair pair = from_constants(i, kernel);
                     results[i] = pair.first + pair.second[2] + from_group(item) +
                                  kernel.get_specialization_constant<shared_constant>();
                   });
  });
  queue.wait();
  // CHECK: results 2117 2147, and 20 on the host
  std::printf("results %d %d, and %d on the host\n", results[0], results[3], from_library(1));

  // CHECK: it needs aspect::accelerator
  print_failure(queue, [] { for_accelerators(); });
  // CHECK: cannot build 'lambda at run_externals.cpp:[[@LINE+1]]': a kernel cannot use 'counts_calls()::calls'
  print_failure(queue, [=] { *results = counts_calls(); });
  sycl::free(results, queue);
}
