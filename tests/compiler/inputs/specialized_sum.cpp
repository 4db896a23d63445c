#include <sycl/sycl.hpp>

constexpr sycl::specialization_id<int> addend{2};

int main() try {
  sycl::queue queue;
  int* sum = sycl::malloc_shared<int>(1, queue);
  queue
      .single_task([=](sycl::kernel_handler kernel) {
        *sum = 40 + kernel.get_specialization_constant<addend>();
      })
      .wait();
  std::printf("%d\n", *sum);
} catch (const sycl::exception& error) {
  std::puts(error.what());
}
