// The smallest SYCL program that does something: it adds two vectors.
#include <sycl/sycl.hpp>

#include <iostream>

int main() try {
  constexpr std::size_t count = 1'000'000;
  sycl::queue queue;
  int* a = sycl::malloc_shared<int>(count, queue);
  int* b = sycl::malloc_shared<int>(count, queue);
  std::iota(a, a + count, 0);
  std::fill(b, b + count, 1);

  queue.parallel_for(count, [=](sycl::id<1> i) { a[i] += b[i]; }).wait_and_throw();

  const bool right = a[0] == 1 && a[count - 1] == count;
  std::cout << queue.get_device().get_info<sycl::info::device::name>() << ": "
            << (right ? "correct" : "WRONG") << '\n';
  sycl::free(a, queue);
  sycl::free(b, queue);
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
