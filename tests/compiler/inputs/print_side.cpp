#include "side.hpp"

int main() {
  sycl::queue queue;
  int* result = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] { *result = side(); }).wait();
  std::printf("%d\n", *result);
}
