// Code that is specialized on pointers lying apart never serves pointers that overlap.
// RUN: falx++ -O1 %s -o %t
// RUN: rm -rf %t.cache
// RUN: FALX_BACKEND=host FALX_DEVICE= FALX_CACHE_DIR=%t.cache FALX_FORCE_SPECIALIZATION=1 %t \
// RUN:   | FileCheck %s
#include <sycl/sycl.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <vector>

namespace {

constexpr int rounds = 8;
constexpr int length = 64;

long compiled_forms() {
  const std::filesystem::path folder =
      std::filesystem::path{std::getenv("FALX_CACHE_DIR")} / "host";
  return std::count_if(std::filesystem::directory_iterator{folder}, {},
                       [](const auto& entry) { return entry.path().extension() == ".so"; });
}

/// If both are the same 1, it doubles in each round, to 256. If they are two, the sum is 9.
void accumulate(int& sum, const int& term) {
  for (int round = 0; round < rounds; ++round) sum += term;
}

/// Each case has a kernel of its own, so that it starts with nothing learnt.
template <int Case>
int sum_before(sycl::queue& queue, int* sum, int* term_end) {
  *sum = term_end[-1] = 1;
  queue.single_task([=] { accumulate(*sum, term_end[-1]); }).wait();
  return *sum;
}

template <int Case>
int sum_in_buffers(sycl::queue& queue, sycl::buffer<int>& sums, sycl::buffer<int>& terms) {
  sycl::host_accessor{sums}[0] = 1;
  sycl::host_accessor{terms}[0] = 1;
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor sum{sums, handler};
    const sycl::accessor term{terms, handler, sycl::read_only};
    handler.single_task([=] { accumulate(sum[0], term[0]); });
  });
  return sycl::host_accessor{sums}[0];
}

void report(const char* name, int first, int second) {
  static long before = 0;
  const long forms = compiled_forms();
  std::printf("%s: %d, %d, in %ld forms\n", name, first, second, forms - before);
  before = forms;
}

void try_pointers(sycl::queue& queue) {
  int* a = sycl::malloc_shared<int>(length, queue);
  int* b = sycl::malloc_shared<int>(length, queue);

  // CHECK: swapped: 9, 9, in 2 forms
  int first = sum_before<0>(queue, a, b + 1);
  report("swapped", first, sum_before<0>(queue, b, a + 1));

  // CHECK: apart, then the same: 9, 256, in 3 forms
  first = sum_before<1>(queue, a, b + 1);
  report("apart, then the same", first, sum_before<1>(queue, a, a + 1));

  // CHECK: at the end: 9, 256, in 3 forms
  first = sum_before<2>(queue, a + length - 1, b + length);
  report("at the end", first, sum_before<2>(queue, a + length - 1, a + length));

  // CHECK: not USM: 9, 256, in 2 forms
  int plain = 0;
  first = sum_before<3>(queue, a, b + 1);
  report("not USM", first, sum_before<3>(queue, &plain, &plain + 1));

  sycl::free(a, queue);
  sycl::free(b, queue);
}

void try_buffers(sycl::queue& queue) {
  std::vector<int> own(length);
  sycl::buffer<int> a{own.data(), length};
  sycl::buffer<int> b{length};
  sycl::buffer<int> part{a, 0, length / 2};

  // CHECK: one buffer twice: 9, 256, in 3 forms
  int first = sum_in_buffers<0>(queue, a, b);
  report("one buffer twice", first, sum_in_buffers<0>(queue, a, a));

  // CHECK: a sub-buffer: 9, 256, in 3 forms
  first = sum_in_buffers<1>(queue, a, b);
  report("a sub-buffer", first, sum_in_buffers<1>(queue, a, part));
}

}  // namespace

int main() try {
  sycl::queue queue;
  try_pointers(queue);
  try_buffers(queue);
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
