// RUN: falx-find-device
// RUN: falx++ -fsycl -qopenmp -O2 %s -o %t && %t | FileCheck %s

#include <omp.h>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  int* results = sycl::malloc_shared<int>(3, queue);
#pragma omp parallel num_threads(3)
  {
    const int thread = omp_get_thread_num();
    queue.single_task([=] { results[thread] = thread + 1; }).wait();
  }
  // CHECK: 1 2 3
  std::printf("%d %d %d\n", results[0], results[1], results[2]);
}
