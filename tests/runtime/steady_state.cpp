// Submitting costs no memory in the long run.
// RUN: falx++ -O1 %s -o %t
// RUN: FALX_BACKEND=host FALX_DEVICE= %t | FileCheck %s
#include <sycl/sycl.hpp>

#include <atomic>

namespace {

thread_local long made_by_this_thread = 0;
std::atomic<long> live = 0;

/// Runs enough commands first for every list to reach its size.
template <typename Count, typename Submit>
long growth_of(Count count, sycl::queue& queue, Submit submit) {
  const auto run = [&] {
    for (int i = 0; i < 5000; ++i) {
      submit();
      if (i % 8 == 7) queue.wait();
    }
    return count();
  };
  const long before = run();
  return run() - before;
}

}  // namespace

void* operator new(std::size_t bytes) {
  ++made_by_this_thread;
  ++live;
  return std::malloc(bytes);
}
void operator delete(void* memory) noexcept {
  live -= memory != nullptr;
  std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }

int main() {
  sycl::queue queue{sycl::property::queue::in_order()};
  int* value = sycl::malloc_device<int>(1, queue);
  const auto launch = [&](const std::vector<sycl::event>& after) {
    return queue.single_task(after, [=] { *value = 1; });
  };
  const auto made = [] { return made_by_this_thread; };
  const auto kept = [] { return live.load(); };

  // The bounds leave room for the backend to take up a better variant of the kernel.
  // CHECK: launches allocate: no
  std::printf("launches allocate: %s\n",
              growth_of(made, queue, [&] { launch({}); }) > 100 ? "yes" : "no");

  // CHECK: an event chain grows: no
  sycl::event last;
  std::printf("an event chain grows: %s\n",
              growth_of(kept, queue, [&] { last = launch({last}); }) > 100 ? "yes" : "no");

  // CHECK: readers of a buffer pile up: no
  int source = 0;
  sycl::buffer<int> buffer(&source, 1);
  const auto read = [&] { queue.copy(sycl::accessor(buffer, sycl::read_only), value); };
  std::printf("readers of a buffer pile up: %s\n",
              growth_of(kept, queue, read) > 100 ? "yes" : "no");
  sycl::free(value, queue);
}
