// Has what needs falx-jit elsewhere: math, groups, an external function and a specialization
// constant.
#include <sycl/sycl.hpp>

SYCL_EXTERNAL int triple(int value);

constexpr sycl::specialization_id<int> added{0};

int main() try {
  sycl::queue queue{sycl::property::queue::in_order{}};
  int* sums = sycl::malloc_shared<int>(2, queue);
  for (const std::size_t size : {64, 48})
    queue.parallel_for(sycl::nd_range<1>{size, size}, [=](sycl::nd_item<1> item) {
      const auto one = static_cast<float>(sycl::sin(1e9 * item.get_local_id(0)) < 2);
      sums[size == 48] = sycl::reduce_over_group(item.get_group(), one, sycl::plus<>());
    });
  queue.submit([&](sycl::handler& handler) {
    handler.set_specialization_constant<added>(7);
    handler.single_task([=](sycl::kernel_handler constants) {
      sums[0] = triple(sums[0]) + constants.get_specialization_constant<added>();
    });
  });
  queue.wait_and_throw();
  std::cout << sums[0] << ' ' << sums[1] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
