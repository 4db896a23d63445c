// clang-format off
// A program on the host loads no driver, and one that lists devices needs no loader.
// RUN: falx++ %s -o %t
// RUN: FALX_BACKEND=host %t | FileCheck %s --implicit-check-not=OpenCL --implicit-check-not=libze
// RUN: ls /dev | grep -qE '^(dri|nvidia|kfd|dxg)' || { %t > %t.maps; not grep -E 'OpenCL|libze' %t.maps; }
// CHECK: libfalx-host.so
//
// RUN: mkdir %t.none && touch %t.none/libOpenCL.so.1 %t.none/libze_loader.so.1
// RUN: LD_LIBRARY_PATH=%t.none %t list | FileCheck %s
// RUN: LD_LIBRARY_PATH=%t.none falx-info | FileCheck %s --check-prefix=INFO
// INFO: left out: OpenCL
// INFO: left out: Level Zero
// INFO-NEXT: its loader cannot be used
// INFO-NEXT: libze1
// clang-format on
#include <sycl/sycl.hpp>

int main(int argc, char**) {
  sycl::queue queue = argc > 1 ? sycl::queue(sycl::device::get_devices().at(0)) : sycl::queue();
  int* value = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] { *value = 0; }).wait();
  std::cout << std::ifstream("/proc/self/maps").rdbuf();
  return *value;
}
