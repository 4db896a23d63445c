// Memory that is not to be had gives a null pointer or an exception, and the program can go on.
// RUN: falx++ -O1 -ffalx-keep-host-kernels %s -o %t
// RUN: FALX_THREADS=2 %t | FileCheck %s
#include <sycl/sycl.hpp>

#include <sys/resource.h>

#include <numeric>

namespace {

constexpr std::size_t gibibyte = 1 << 30;

template <typename Action>
void attempt(const char* name, Action action) try {
  std::printf("%s: %d\n", name, action());
} catch (const sycl::exception& error) {
  std::printf("%s: %s%s\n", name, error.code() == sycl::errc::memory_allocation ? "" : "?",
              error.what());
}

template <std::size_t Length>
int use_private_array(sycl::queue queue) {
  int* x = sycl::malloc_shared<int>(64, queue);
  std::iota(x, x + 64, 0);
  queue.parallel_for(sycl::nd_range<1>{64, 64}, [=](sycl::nd_item<1> item) {
    int array[Length];
    const int own = x[item.get_global_id(0)];
    for (std::size_t i = 0; i < Length; i += 1024) array[i + own] = own + 1;
    item.barrier();
    x[own] = array[Length - 1024 + own];
  });
  queue.wait_and_throw();
  return x[41];
}

int use_buffer(sycl::queue queue, std::size_t bytes) {
  sycl::buffer<char> buffer{bytes};
  queue.fill(sycl::accessor{buffer}, char{7});
  return sycl::host_accessor{buffer}[0];
}

}  // namespace

int main() {
  const auto rethrow = [](const sycl::exception_list& errors) {
    std::rethrow_exception(*errors.begin());
  };
  const sycl::queue queue{rethrow};
  const sycl::queue fibers{rethrow, sycl::ext::falx::property::queue::fiber_executor{}};
  const rlimit limit{3 * gibibyte, RLIM_INFINITY};
  setrlimit(RLIMIT_AS, &limit);

  // CHECK: USM is null: 1
  attempt("USM is null", [&] { return sycl::malloc_device(4 * gibibyte, queue) == nullptr; });
  // CHECK: buffer: falx: {{.*}}4294967296 bytes
  attempt("buffer", [&] { return use_buffer(queue, 4 * gibibyte); });
  // CHECK: 4 MB each: 42
  attempt("4 MB each", [&] { return use_private_array<(1 << 20)>(queue); });
  // CHECK: on fibers: falx: {{.*}} take 4194304 bytes, and the limit is 786432
  attempt("on fibers", [&] { return use_private_array<(1 << 20)>(fibers); });
  // CHECK: 1 GB each: falx: {{.*}} bytes
  attempt("1 GB each", [&] { return use_private_array<(1 << 28)>(queue); });
  // CHECK: afterwards: 7
  attempt("afterwards", [&] { return use_buffer(queue, 1 << 20); });
}
