// FALX_DEBUG finds each kind of mistake in an optimized program, which then fails.
// RUN: falx++ -O2 -g %s -o %t
// RUN: for mistake in $(grep '^  run("' %s | cut -d'"' -f2); do \
// RUN:   FALX_DEBUG=1 not %t $mistake 2>&1 | FileCheck %s --check-prefix=$mistake; done
// RUN: falx++ -O2 %s -o %t
// RUN: FALX_DEBUG=1 not %t AFTER 2>&1 | FileCheck %s --check-prefix=NO-LINES
// RUN: FALX_DEBUG=1 FALX_BACKEND=cuda not --crash %t AFTER 2>&1 | FileCheck %s --check-prefix=BACKEND
// NO-LINES: in the kernel '{{.*}}After', work-item 64 (compile with -g for lines)
// BACKEND: FALX_DEBUG=1 checks kernels on the host, and FALX_BACKEND asks for cuda
#include <sycl/sycl.hpp>

namespace {

using Item = sycl::nd_item<1>;
using Tile = sycl::local_accessor<int>;

std::string wanted;

template <typename Mistake>
void run(const char* name, Mistake mistake) {
  if (name != wanted) return;
  sycl::queue queue;
  mistake(queue, sycl::malloc_shared<int>(64, queue));
  queue.wait_and_throw();
}

/// Two groups of 64, with two tiles of as many elements.
template <typename Kernel>
void in_groups(sycl::queue& queue, Kernel kernel) {
  queue.submit([&](sycl::handler& h) {
    const Tile tile{64, h};
    const Tile next{64, h};
    h.parallel_for(sycl::nd_range<1>{128, 64}, [=](Item item) {
      next[item.get_local_id(0)] = 0;
      kernel(item, item.get_local_id(0), tile);
    });
  });
}

void bounds() {
  run("AFTER", [](sycl::queue& queue, int* x) {
    // AFTER: falx: error: a write of 4 bytes at byte 256 of an allocation of 256 bytes
    // AFTER-NEXT: in the kernel '{{.*}}After', work-item 64 at {{.*}}mistakes.cpp:[[@LINE+1]]
    queue.parallel_for<class After>(65, [=](int i) { x[i] = i; });
  });
  run("BEFORE", [](sycl::queue& queue, int* x) {
    // BEFORE: a read of 4 bytes at byte -4 of an allocation
    // BEFORE-NEXT: work-item {0, 0} at {{.*}}mistakes.cpp:[[@LINE+1]]
    queue.parallel_for(sycl::range{8, 8}, [=](sycl::id<2> i) { x[i[0]] = x[i[1] - 1]; });
  });
  run("NEIGHBOUR", [](sycl::queue& queue, int* x) {
    const std::ptrdiff_t far = sycl::malloc_shared<int>(64, queue) - x;
    // NEIGHBOUR: a write of 4 bytes at byte {{.*}} of an allocation of 256 bytes
    queue.single_task([=] {
      for (int* each = x; each != x + 2 * far; each += far) *each = 0;
    });
  });
  run("LIBRARY", [](sycl::queue& queue, int* x) {
    // LIBRARY: an atomic write of 4 bytes at byte 256
    // LIBRARY-NEXT: mistakes.cpp:[[@LINE+2]]
    using Atomic = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;
    queue.single_task([=] { Atomic{x[64]} += 1; });
  });
  run("ACCESSOR", [](sycl::queue& queue, int*) {
    sycl::buffer<int, 2> grid{{8, 8}};
    queue.submit([&](sycl::handler& h) {
      const sycl::accessor part{grid, h, sycl::range{4, 4}, sycl::id{2, 2}};
      // ACCESSOR: a write of 4 bytes at element 4, outside an accessor of range {4, 4}
      // ACCESSOR-NEXT: work-item {0, 4} at {{.*}}mistakes.cpp:[[@LINE+1]]
      h.parallel_for(sycl::range{4, 5}, [=](sycl::id<2> i) { part[i] = 0; });
    });
  });
  run("LOCAL", [](sycl::queue& queue, int*) {
    // LOCAL: a write of 4 bytes at byte 256 of a local accessor of 256 bytes
    // LOCAL-NEXT: work-item 63 at {{.*}}mistakes.cpp:[[@LINE+1]]
    in_groups(queue, [](Item, int i, const Tile& tile) { tile[i + 1] = 0; });
  });
  run("FREED", [](sycl::queue& queue, int* x) {
    sycl::free(x, queue);
    sycl::malloc_shared<int>(64, queue);
    // FREED: a write of 4 bytes at byte 8 of a freed allocation of 256 bytes
    queue.single_task([=] { x[2] = 0; });
  });
  run("HEAP", [](sycl::queue& queue, int*) {
    std::vector<int> values(4);
    // HEAP: a write of 4 bytes at 0x{{.*}}, which is plain host memory
    queue.single_task([p = values.data()] { *p = 0; }).wait();
  });
  run("STACK", [](sycl::queue& queue, int* x) {
    const int value = 1;
    // STACK: a read of 4 bytes at 0x{{.*}}, which is plain host memory
    queue.single_task([x, p = &value] { *x = *p; }).wait();
  });
  run("NULL", [](sycl::queue& queue, int*) {
    // NULL: a write of 4 bytes through a null pointer
    queue.single_task([p = static_cast<int*>(nullptr)] { p[3] = 0; });
  });
}

void barriers() {
  run("RETURNED", [](sycl::queue& queue, int*) {
    in_groups(queue, [](Item item, int, const Tile&) {
      if (item.get_global_id(0) >= 100) return;
      // RETURNED: only a part of a work-group reaches a barrier {{.*}}: work-item 100 does not
      // RETURNED-NEXT: work-item 64 at {{.*}}mistakes.cpp:[[@LINE+1]]
      sycl::group_barrier(item.get_group());
    });
  });
  run("ANOTHER", [](sycl::queue& queue, int*) {
    in_groups(queue, [](Item item, int i, const Tile& tile) {
      // ANOTHER: work-item 9 at {{.*}}mistakes.cpp:[[@LINE+3]] reaches another
      if (i < 9) item.barrier();
      tile[i] = 0;
      if (i >= 9) item.barrier();
    });
  });
  run("SHUFFLE", [](sycl::queue& queue, int*) {
    in_groups(queue, [](Item item, int i, const Tile& tile) {
      // SHUFFLE: only a part of a sub-group reaches {{.*}}: work-item 0 does not
      // SHUFFLE-NEXT: work-item 1 at {{.*}}mistakes.cpp:[[@LINE+1]]
      if (i % 2 != 0) tile[i] = sycl::reduce_over_group(item.get_sub_group(), i, std::plus<>{});
    });
  });
}

void races() {
  run("TILE", [](sycl::queue& queue, int*) {
    in_groups(queue, [](Item item, int i, const Tile& tile) {
      tile[i] = i;
      item.barrier();
      // TILE: a read of 4 bytes of local memory races with a write by work-item 31 at
      // TILE-NEXT: work-item 32 at {{.*}}mistakes.cpp:[[@LINE+2]]
      // TILE-NEXT: Put a group_barrier between them
      tile[i] += tile[i == 32 ? 31 : i];
    });
  });
  run("SUM", [](sycl::queue& queue, int* x) {
    // SUM: a read of 4 bytes of global memory races with a write by work-item 0 at
    // SUM-NEXT: work-item 1 at {{.*}}mistakes.cpp:[[@LINE+1]]
    queue.parallel_for(8, [=](int i) { *x += i; });
  });
  run("GROUPS", [](sycl::queue& queue, int* x) {
    // GROUPS: a write of 4 bytes of global memory races with a read by work-item 5 at
    // GROUPS-NEXT: work-item 69 at
    in_groups(queue, [=](Item item, int i, const Tile& tile) {
      if (item.get_group(0) == 0) tile[i] = x[i];
      item.barrier();
      if (item.get_global_id(0) == 69) x[i] = 0;
    });
  });
  run("BYTES", [](sycl::queue& queue, int* x) {
    // BYTES: a write of 1 byte of global memory races with a write by work-item 2 at
    // BYTES-NEXT: work-item 3 at
    queue.parallel_for(4, [=](int i) { reinterpret_cast<char*>(x)[std::min(i, 2)] = 1; });
  });
  run("UNWRITTEN", [](sycl::queue& queue, int* x) {
    in_groups(queue, [=](Item item, int i, const Tile& tile) {
      if (item.get_global_id(0) < 70) tile[i] = 1;
      item.barrier();
      // UNWRITTEN: a read of 4 bytes of local memory that the work-group has not written
      // UNWRITTEN-NEXT: work-item 64 at {{.*}}mistakes.cpp:[[@LINE+1]]
      if (i == 0) x[item.get_group(0)] = tile[6];
    });
  });
}

}  // namespace

int main(int, char** argv) {
  wanted = argv[1];
  bounds();
  barriers();
  races();
}
