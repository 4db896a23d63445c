// RUN: not falx++ -c %s -o %t 2>&1 | FileCheck %s
// RUN: not falx++ -fsyntax-only -DSYNTAX %s 2>&1 | FileCheck %s --check-prefix=SYNTAX

#include "inputs/describe.hpp"

void kernels([[maybe_unused]] int size) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}}'reqd_sub_group_size' needs a positive size, not 0
  describe([]() [[sycl::reqd_sub_group_size(0)]] {});
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}} takes one, two or three arguments
  describe([]() [[sycl::reqd_work_group_size(1, 2, 3, 4)]] {});
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}} is given twice, with different sizes
  describe([]() [[sycl::reqd_sub_group_size(8), intel::reqd_sub_group_size(16)]] {});
#ifdef SYNTAX
  // SYNTAX: :[[@LINE+1]]:{{.*}} error: {{.*}}constant expression
  describe([=]() [[sycl::reqd_sub_group_size(size)]] {});
  struct Declared {
    // SYNTAX: :[[@LINE+1]]:{{.*}} error: {{.*}} must come before the parameters
    void operator()() const [[sycl::reqd_sub_group_size(8)]];
  };
#endif
}
