#define CL_TARGET_OPENCL_VERSION 300
#include <sycl/backend/opencl.hpp>
#include <sycl/sycl.hpp>

bool has_both = false;
void library_call(cl_command_queue queue, cl_mem memory) { has_both = queue && memory; }

int main() {
  setenv("FALX_BACKEND", "opencl", 1);
  sycl::queue queue;
  sycl::buffer<int> buffer{8};
#include "1.inc"
  queue.wait_and_throw();
  return !has_both;
}
