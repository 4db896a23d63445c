// The values are compiled in: the image that the launch leaves in the cache has the product.
// RUN: falx-find-device
// RUN: falx++ -O1 %s -o %t && FALX_CACHE_DIR=%t.cache %t | FileCheck %s
// RUN: echo '.section falx_kernels' > %t.s && head -c -16 %t.cache/images/*.image > %t.image
// RUN: echo '.incbin "'%t.image'"' >> %t.s && falx++ -c %t.s -o %t.o
// RUN: falx-jit --emit asm %t.o -o %t.derived && cat %t.derived/*.s | FileCheck --check-prefix=ASM %s

// CHECK: 12345 12345
// ASM: 12345

#include <sycl/sycl.hpp>

constexpr sycl::specialization_id<int> answer{1};

int main() {
  sycl::queue queue;
  int* result = sycl::malloc_shared<int>(2, queue);
  for (int* to : {result, result + 1}) {
    queue.submit([&](sycl::handler& h) {
      h.set_specialization_constant<answer>(4115);
      h.single_task(
          [=](sycl::kernel_handler k) { *to = 3 * k.get_specialization_constant<answer>(); });
    });
  }
  queue.wait();
  std::printf("%d %d\n", result[0], result[1]);
  sycl::free(result, queue);
}
