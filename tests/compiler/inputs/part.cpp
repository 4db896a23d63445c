#include "part.hpp"

// Its kernel has the same mangled name in every file, and another body.
static void store(sycl::queue& queue, int* result) {
  queue.single_task([=] { *result = PART; }).wait();
}

template <>
const falx::KernelDescriptor* run_part<PART>(sycl::queue& queue, int* result) {
  store(queue, result);
  return inline_kernel();
}
