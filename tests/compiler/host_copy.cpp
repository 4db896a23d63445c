// RUN: falx++ %s -o %t && %t | FileCheck %s --check-prefix=DROPPED
// RUN: llvm-nm -C %t | not grep only_in_kernel
// RUN: llvm-readelf -S %t | FileCheck %s --check-prefix=SECTIONS --implicit-check-not=.debug
// RUN: falx++ -O2 -g %s -o %t && %t | FileCheck %s --check-prefix=DROPPED
// RUN: for flag in -g -ffalx-keep-host-kernels -fsanitize=undefined --coverage; do \
// RUN:   falx++ $flag %s -o %t; %t | FileCheck %s --check-prefix=KEPT; done

// DROPPED: dropped
// KEPT: kept 42
// SECTIONS: falx_kernels

#include "inputs/describe.hpp"

#include <cstdio>

static int only_in_kernel(int n) { return 2 * n; }

int main() {
  int result = 21;
  const auto kernel = [p = &result] { *p = only_in_kernel(*p); };
  const auto entry = describe(kernel).host_entry;
  if (entry) entry(&kernel);
  std::printf("%s %d\n", entry ? "kept" : "dropped", result);
}
