// A library may be unloaded while its kernel waits to run, and another loaded in its place.
// RUN: falx++ -O1 -fPIC -shared -DADDEND=1 %s -o %t-1.so
// RUN: falx++ -O1 -fPIC -shared -DADDEND=10 %s -o %t-10.so
// RUN: falx++ -O1 %s -o %t
// RUN: FALX_HOST_EXECUTOR= %t %t-1.so %t-10.so %t-1.so | FileCheck %s
#include <sycl/sycl.hpp>

#include <dlfcn.h>

extern "C" void add(sycl::queue& queue, sycl::buffer<int>& buffer);

#ifdef ADDEND

void add(sycl::queue& queue, sycl::buffer<int>& buffer) {
  queue.submit([&](sycl::handler& h) {
    sycl::accessor value(buffer, h);
    h.single_task([=] { value[0] += ADDEND; });
  });
}

#else

int main(int argc, char** argv) {
  sycl::queue queue;
  sycl::buffer<int> buffer(1);
  {
    const sycl::host_accessor holds_kernels_back(buffer);
    holds_kernels_back[0] = 0;
    for (int i = 1; i < argc; ++i) {
      void* library = dlopen(argv[i], RTLD_NOW);
      reinterpret_cast<decltype(&add)>(dlsym(library, "add"))(queue, buffer);
      dlclose(library);
      std::printf("unloaded: %d\n", dlopen(argv[i], RTLD_NOW | RTLD_NOLOAD) == nullptr);
      // CHECK-COUNT-3: unloaded: 1
    }
  }
  std::printf("sum: %d\n", sycl::host_accessor(buffer)[0]);
  // CHECK: sum: 12
}

#endif
