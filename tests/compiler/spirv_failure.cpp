// A kernel that SPIR-V cannot express harms neither the build nor the kernels around it.
// RUN: falx++ %s -o %t && %t | FileCheck %s

#include "inputs/describe.hpp"

#include <cstdio>

void show(const falx::KernelImage& image) {
  std::printf("SPIR-V: %s, reason: %s\n", image.spirv.size != 0 ? "yes" : "no",
              image.spirv_error.size != 0 ? "yes" : "no");
}

int main() {
  unsigned long long* p = nullptr;
  // CHECK: SPIR-V: no, reason: yes
  show(image_of([=] { *p = reinterpret_cast<unsigned long long>(__builtin_thread_pointer()); }));
  // CHECK-NEXT: SPIR-V: yes, reason: no
  show(image_of([=] { *p = 1; }));
}
