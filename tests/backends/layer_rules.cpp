// The checking layer catches what a CPU's driver forgives.
// RUN: falx-find-device && falx++ %s -o %t -lOpenCL
// RUN: %t
// RUN: not --crash %t read
// RUN: not --crash %t hide 2>&1 | FileCheck %s
// CHECK: a launch leaves no live allocation undeclared
#include <sycl/backend/opencl.hpp>

int main(int argc, char** argv) {
  const std::string mistake = argc > 1 ? argv[1] : "";
  sycl::queue queue;
  if (mistake == "hide")
    clSVMAlloc(sycl::get_native<sycl::backend::opencl>(queue.get_context()), CL_MEM_READ_WRITE, 4,
               0);
  int* value = sycl::malloc_device<int>(1, queue);
  queue.single_task([=] { *value = 0; }).wait();
  return mistake == "read" ? *value : 0;
}
