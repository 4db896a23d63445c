#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  const std::size_t count = 100;
  float* pointer = sycl::malloc_shared<float>(count, queue);
  pointer[count - 1] = 4;
#include "1.inc"
#include "2.inc"
#include "3.inc"
  queue.wait_and_throw();
  return pointer[count - 1] != 8;
}
