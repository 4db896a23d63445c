// RUN: not falx++ -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not falx++ -c -DBROKEN %s -o %t.o 2>&1 | FileCheck %s --check-prefix=BROKEN

#include <sycl/sycl.hpp>

void launch(sycl::queue& queue, int* first, int* second) {
  // CHECK: :[[@LINE+2]]:{{.*}} error: this kernel captures [first] in 8 bytes when
  // CHECK-SAME: __SYCL_DEVICE_ONLY__ is defined, and [second] in 8 bytes when it is not; list
  queue.single_task([=] {
#ifdef __SYCL_DEVICE_ONLY__
    *first = 1;
#else
    *second = 1;
#endif
  });

#ifndef __SYCL_DEVICE_ONLY__
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel is not there when __SYCL_DEVICE_ONLY__ is
  queue.single_task([=] { *first = 2; });
#endif
  queue.single_task([=] { *second = 3; });

#if defined(BROKEN) && defined(__SYCL_DEVICE_ONLY__)
  // BROKEN: :[[@LINE+2]]:3: error: use of undeclared identifier 'missing'
  // BROKEN: error: this file tests __SYCL_DEVICE_ONLY__, and has the errors above when that is
  missing();
#endif
}
