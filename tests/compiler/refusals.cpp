// RUN: not falx++ -c -ferror-limit=0 %s -o %t 2> %t.plain
// RUN: FileCheck %s < %t.plain
// RUN: not falx++ -c -ferror-limit=0 -O2 -g -std=c++20 %s -o %t 2> %t.optimized
// RUN: FileCheck %s < %t.optimized

#include "inputs/describe.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace app {
int elsewhere(float);
int counter;
extern const int table[];
}  // namespace app

thread_local int per_thread;

struct Shape {
  virtual int sides() const = 0;
};

struct Square : Shape {};

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int checked(int n) {
  // CHECK-DAG: refusals.cpp:[[@LINE+1]]:{{.*}} error: a kernel cannot throw an exception
  if (n < 0) throw std::runtime_error("negative");
  return n;
}

void kernels(int* p, const Shape* shape, int (*function)()) {
  // CHECK-DAG: in 'checked', called from {{.*}}refusals.cpp:[[@LINE+2]]
  // CHECK-DAG: in the kernel '{{.*}}Validate'
  describe<class Validate>([=] { *p = checked(*p); });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot call 'fibonacci(int)', which is recursive
  describe([=] { *p = fibonacci(*p); });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot allocate or free memory
  describe([=] { *p = *new int{1}; });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot allocate or free memory
  describe([=] { *p = *static_cast<int*>(std::calloc(1, 4)); });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot call a virtual function
  describe([=] { *p = shape->sides(); });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot {{.*}} call through a pointer
  describe([=] { *p = function(); });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot use 'app::counter', a static or global
  describe([=] { *p = app::counter; });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot use 'app::table', which is not defined
  describe([=] { *p = app::table[*p]; });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot use a thread_local variable
  describe([=] { *p = per_thread; });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot use long double
  describe([=] { *p = static_cast<int>(*p * 1.5L); });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot use inline assembly
  describe([=] { asm volatile("nop"); });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} cannot call 'app::elsewhere(float)', which is not defined
  describe([=] { *p = app::elsewhere(1); });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} cannot call printf; call sycl::ext::oneapi::experimental::printf
  describe([=] { std::printf("%d", *p); });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} cannot call '{{.*}}scanf{{.*}}', which takes a variable number
  describe([=] { std::sscanf("1", "%d", p); });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot use typeid or dynamic_cast
  describe([=] { *p = dynamic_cast<const Square*>(shape) != nullptr; });
  describe([=] {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot initialize a static variable at run
    static const int first = *p;
    p[1] = first;
  });
  describe([=] {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot have an array whose size is known only
    int scratch[*p];
    *p = scratch[p[1]] = 1;
  });
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} error: a kernel cannot call {{.*}}, which is recursive
  // CHECK-DAG: inside 'sort<int *>'
  describe([=] { std::sort(p + 1, p + *p); });
}
