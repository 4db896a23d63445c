// A copy of the tree, called through a link, works under a path with odd characters.
// RUN: falx-find-device
// RUN: from=$(dirname "$(command -v falx++)")/..; to=%t"/mön arbre, copié"; mkdir -p "$to/bin"; \
// RUN:   cp "$from"/bin/falx{++,-jit} "$to/bin"; cp -r "$from/lib" "$to"; \
// RUN:   cp -rL "$from/include" "$to"; cp %s "$to/my app.cpp"; ln -s "$to/bin/falx++" %t/link
// RUN: %t/link %t/*/"my app.cpp" -o %t/app && %t/app | FileCheck %s
// RUN: ldd %t/app | FileCheck %s --check-prefix=LIBRARY

// CHECK: 42
// LIBRARY: mön arbre, copié{{.*}}libfalx.so

#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  sycl::queue queue;
  int* answer = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] { *answer = 42; }).wait();
  std::printf("%d\n", *answer);
  sycl::free(answer, queue);
}
