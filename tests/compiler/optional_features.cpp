// RUN: falx++ -fno-falx-spirv %s -o %t 2>&1 | FileCheck %s --check-prefix=WARN --implicit-check-not=warning:
// RUN: %t | FileCheck %s

#include "inputs/describe.hpp"

#include <sycl/aspect.hpp>

#include <cstdio>

using sycl::aspect;

// WARN: :[[@LINE+1]]:{{.*}} warning: this function needs sycl::aspect::fp64, which its device_has
[[sycl::device_has(aspect::gpu)]] float third(float x) { return x / 3.1; }

[[sycl::device_has(aspect::fp64)]] float fifth(float x) { return x / 5.1; }

int main() {
  float* p = nullptr;
  const auto& image = image_of([=] { *p = third(*p) + fifth(*p); });
  // CHECK: aspects 82
  std::printf("aspects %x\n", image.required_aspects);

  const auto& huge = image_of([]() [[sycl::reqd_work_group_size(SIZE_MAX)]] {});
  // CHECK: size ffffffff
  std::printf("size %x\n", huge.required_group_size[0]);
}
