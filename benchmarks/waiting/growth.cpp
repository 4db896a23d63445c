// Prints the CPU time of an operation in a small program and in a large one.
#include <sycl/sycl.hpp>

#include <sys/resource.h>

#include <ctime>
#include <future>
#include <thread>

namespace {

constexpr int operations = 200'000;

double cpu_microseconds_each(int count, const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / count;
}

void launch(sycl::queue& queue, int* x, int count) {
  for (int each = 0; each < count; ++each) queue.single_task([=] { *x += 1; });
}

void add_one(sycl::queue& queue, sycl::buffer<int>& values) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor x{values, handler};
    handler.single_task([=] { x[0] += 1; });
  });
}

/// A host task holds all the launches back, until the last is submitted.
double queued_commands(sycl::queue& queue, int* x, int count) {
  const int rounds = std::max(operations / count, 1);
  return cpu_microseconds_each(rounds * count, [&] {
    for (int round = 0; round < rounds; ++round) {
      std::promise<void> gate;
      queue.submit([&](sycl::handler& handler) {
        handler.host_task([opened = gate.get_future().share()] { opened.wait(); });
      });
      launch(queue, x, count);
      gate.set_value();
      queue.wait();
    }
  });
}

double live_allocations(sycl::queue& queue, int*, int count) {
  std::vector<int*> live(count);
  for (int*& each : live) each = sycl::malloc_shared<int>(1, queue);
  const double cost = cpu_microseconds_each(operations, [&] {
    for (int step = 0; step < operations; ++step) {
      int*& oldest = live[step % count];
      sycl::free(std::exchange(oldest, sycl::malloc_shared<int>(1, queue)), queue);
      queue.single_task([x = oldest] { *x = 1; });
    }
  });
  for (int* each : live) sycl::free(each, queue);
  return cost;
}

double live_buffers(sycl::queue& queue, int*, int count) {
  std::vector<sycl::buffer<int>> live;
  for (int each = 0; each < count; ++each) add_one(queue, live.emplace_back(sycl::range{1}));
  return cpu_microseconds_each(operations, [&] {
    for (int step = 0; step < operations; ++step) add_one(queue, live[step % count]);
    queue.wait();
  });
}

double threads(sycl::queue& queue, int* x, int count) {
  return cpu_microseconds_each(5 * operations, [&] {
    std::vector<std::thread> all(count);
    for (auto& each : all) each = std::thread{launch, std::ref(queue), x, 5 * operations / count};
    for (auto& each : all) each.join();
    queue.wait();
  });
}

long peak_kibibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace

int main() try {
  sycl::queue queue{sycl::property::queue::in_order{}};
  int* x = sycl::malloc_shared<int>(1, queue);
  *x = 0;
  launch(queue, x, 100'000);
  queue.wait();
  const long before = peak_kibibytes();
  launch(queue, x, 10'000'000);
  queue.wait();
  std::printf("Ten million launches add %ld KiB to the peak memory\n", peak_kibibytes() - before);
  std::printf("An idle second takes %.0f µs of CPU time\n", cpu_microseconds_each(1, [] {
                std::this_thread::sleep_for(std::chrono::seconds{1});
              }));

  const auto compare = [&](const char* what, auto cost, int few, int many) {
    const double small = cost(queue, x, few);
    std::printf("%s: %.2f µs each with %d, %.2f with %d\n", what, small, few, cost(queue, x, many),
                many);
  };
  compare("Queued commands", queued_commands, 1000, 1'000'000);
  compare("The same, in memory that was used before", queued_commands, 1000, 1'000'000);
  compare("Live allocations", live_allocations, 10, 100'000);
  compare("Live buffers", live_buffers, 10, 100'000);
  compare("Submitting threads", threads, 1, 16);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
