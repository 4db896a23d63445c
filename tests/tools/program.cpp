// Runs three kernels and prints how each went.
#include <sycl/sycl.hpp>

#include <sys/wait.h>

#include <cmath>
#include <cstdio>

namespace {

constexpr std::size_t count = 64;

void sines(sycl::queue& queue, float* values) {
  queue.parallel_for<class Sines>(sycl::nd_range<1>{count, 32}, [=](sycl::nd_item<1> item) {
    const std::size_t i = item.get_global_id(0);
    values[i] = sycl::sin(static_cast<float>(i));
  });
}

template <int Value>
void constant(sycl::queue& queue, float* values) {
  queue.parallel_for(sycl::range{count}, [=](sycl::id<1> i) { values[i] = Value; });
}

void report(const char* name, void (*submit)(sycl::queue&, float*), float last) {
  try {
    sycl::queue queue;
    float* values = sycl::malloc_shared<float>(count, queue);
    submit(queue, values);
    queue.wait_and_throw();
    std::printf("%s: %s\n", name, std::abs(values[count - 1] - last) < 1e-5f ? "right" : "wrong");
    sycl::free(values, queue);
  } catch (const std::exception& error) {
    std::printf("%s: %s\n", name, error.what());
  }
}

}  // namespace

int main() {
  report("sines", sines, std::sin(count - 1.0f));
  report("ones", constant<1>, 1);
  report("twos", constant<2>, 2);
  if (waitpid(-1, nullptr, WNOHANG) != -1) std::puts("a child process is left");
}
