// Launches and waits for many short kernels, as one of several programs that share the cores.
#include <sycl/sycl.hpp>

int main() try {
  constexpr std::size_t items = 1 << 18;
  sycl::queue queue{sycl::property::queue::in_order{}};
  float* x = sycl::malloc_device<float>(items, queue);
  queue.fill(x, 1.0f, items);
  for (int round = 0; round < 20'000; ++round)
    queue.parallel_for(items, [=](sycl::id<1> i) { x[i] = sycl::sqrt(x[i] + 1); }).wait();
  sycl::free(x, queue);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
