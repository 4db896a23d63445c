// Queues four kernels that count on their order, pausing for a line of input after the first.
#include <sycl/sycl.hpp>

#include <iostream>

namespace {

template <int Digit>
void append(sycl::queue& queue, int* number) {
  queue.single_task([=] { *number = *number * 10 + Digit; });
}

}  // namespace

int main() try {
  sycl::queue queue;
  int* number = sycl::malloc_shared<int>(1, queue);
  *number = 0;
  append<1>(queue, number);
  std::cout << "compiled one" << std::endl;
  std::cin.get();
  append<2>(queue, number);
  append<3>(queue, number);
  append<1>(queue, number);
  std::cout << "queued" << std::endl;
  // This waits for the kernels.
  sycl::free(sycl::malloc_shared<int>(1, queue), queue);
  std::cout << *number << '\n';
} catch (const std::exception& error) {
  std::cout << error.what() << '\n';
}
