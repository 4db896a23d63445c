#include <sycl/sycl.hpp>

int main() try {
  sycl::queue queue;
  int* values = sycl::malloc_shared<int>(1024, queue);
  queue.parallel_for(1024, [=](sycl::id<1> i) { values[i] = static_cast<int>(i); }).wait();
  return values[1023] == 1023 ? 0 : 1;
} catch (const std::exception&) {
  return 2;
}
