// A driver's binary is used again, unless the driver has changed or the entry is damaged.
// RUN: falx-find-device && falx++ %s -o %t
// RUN: FALX_CACHE_DIR=%t.cache %t | FileCheck %s --check-prefix=BUILT
// RUN: FALX_CACHE_DIR=%t.cache %t | FileCheck %s --check-prefix=CACHED
// RUN: FALX_CACHE_DIR=%t.cache FALX_TEST_DRIVER_VERSION=77 %t | FileCheck %s --check-prefix=BUILT
// RUN: truncate -s 100 %t.cache/level-zero/*.bin
// RUN: FALX_CACHE_DIR=%t.cache %t | FileCheck %s --check-prefix=BUILT
// BUILT: 42 with 0 native binaries
// CACHED: 42 with 1 native binaries
#include <sycl/sycl.hpp>

#include <dlfcn.h>

int main() {
  sycl::queue queue;
  int* value = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] { *value = 42; }).wait();
  std::cout << *value;
  if (const char* driver = std::getenv("ZE_ENABLE_ALT_DRIVERS")) {
    void* count = dlsym(dlopen(driver, RTLD_NOW), "falx_test_count");
    std::cout << " with "
              << reinterpret_cast<std::size_t (*)(const char*)>(count)("native binaries")
              << " native binaries";
  }
}
