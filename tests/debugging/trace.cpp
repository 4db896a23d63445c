// FALX_TRACE writes JSON whatever the names hold, and however the program ends.
// RUN: falx-find-device
// RUN: falx++ -O1 %s -o %t
// RUN: FALX_CACHE_DIR=%t.cache FALX_TRACE=%t" é %p.json" %t
// RUN: /usr/bin/python3 -m json.tool --compact --sort-keys %t" é "[0-9]*.json | \
// RUN:   sed 's/},{/\\n/g' | FileCheck %s
// RUN: FALX_TRACE=%t/none not --crash %t 2>&1 | FileCheck %s --check-prefix=REFUSED
// CHECK-DAG: "name":"queue 1 on {{.*}}"ph":"M"
// CHECK-DAG: "cat":"submit","dur":{{.*}}"name":"submit memcpy"
// CHECK-DAG: "cat":"compile",{{.*}}"name":"compile lambda at a\"b\\c\t\u00e9.cpp:1"
// CHECK-DAG: "cat":"device",{{.*}}"name":"lambda at a\"b\\c\t\u00e9.cpp:1"
// CHECK-DAG: "cat":"device",{{.*}}"name":"copy"
// CHECK-DAG: "cat":"device",{{.*}}"name":"fill"
// CHECK-DAG: "cat":"host",{{.*}}"name":"host task"
// REFUSED: FALX_TRACE names '{{.*}}/none', which cannot be written
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  int* x = sycl::malloc_device<int>(1, queue);
  int result = 0;
  queue.fill(x, 41, 1);
  queue.submit([](sycl::handler& h) { h.host_task([] {}); });
#line 1 "a\"b\\c\té.cpp"
  queue.single_task([=] { *x += 1; });
  queue.memcpy(&result, x, sizeof result).wait();
  std::_Exit(result == 42 ? 0 : 1);
}
