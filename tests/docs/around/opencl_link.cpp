#include <sycl/sycl.hpp>

namespace syclex = sycl::ext::oneapi::experimental;
class MyKernel;
#include "1.inc"

int main() {
  sycl::queue queue;
  const sycl::context context = queue.get_context();
  float* x = sycl::malloc_shared<float>(1, queue);
  *x = 3;
  const auto source = syclex::create_kernel_bundle_from_source(
      context, syclex::source_language::opencl,
      "float weigh(const float* x, int count, float weight) { return x[count - 1] * weight; }");
#include "2.inc"
  queue
      .submit([&](sycl::handler& h) {
        h.use_kernel_bundle(linked);
        h.single_task<MyKernel>([=] { *x = weigh(x, 1, 2); });
      })
      .wait_and_throw();
  return *x != 6;
}
