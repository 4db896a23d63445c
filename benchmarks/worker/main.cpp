// The program that each SYCL implementation builds. protocol.hpp says how the harness drives it.
#include "median.hpp"
#include "worker/benchmark.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <exception>
#include <string_view>

namespace bench {
namespace {

struct Entry {
  const char* kind;
  Benchmark benchmark;
};

std::vector<Entry>& entries() {
  static std::vector<Entry> all;
  return all;
}

/// What was the standard output. That now leads nowhere, for the kernels that print.
std::FILE* replies() {
  static std::FILE* const file = [] {
    std::FILE* original = fdopen(dup(STDOUT_FILENO), "w");
    return std::freopen("/dev/null", "w", stdout) ? original : nullptr;
  }();
  return file;
}

template <typename T>
void send(const T* values, std::size_t count = 1) {
  std::fwrite(values, sizeof(T), count, replies());
  std::fflush(replies());
}

bool runs_twins() { return wait_for_twins != nullptr; }

bool can_run(const Benchmark& benchmark) {
  return !runs_twins() || dlsym(RTLD_DEFAULT, (std::string{"twin_"} + benchmark.name).c_str());
}

void run_once(Device& device, const Workload& workload) {
  if (runs_twins()) {
    workload.twin();
    wait_for_twins();
  } else {
    workload.run();
    device.queue.wait_and_throw();
  }
}

void send_time(Device& device, const Workload& workload) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  double total = 0;
  while (total < slice_seconds) {
    const auto start = Clock::now();
    run_once(device, workload);
    times.push_back(std::chrono::duration<double>(Clock::now() - start).count());
    total += times.back();
  }
  const double typical = median(times);
  send(&typical);
}

void send_result(Device& device, const Workload& workload) {
  workload.output.spoil();
  run_once(device, workload);
  const std::vector<double> numbers = workload.output.read();
  const std::size_t count = numbers.size();
  send(&count);
  send(numbers.data(), count);
}

void serve(const Benchmark& benchmark) {
  Device device;
  const Workload workload = benchmark.prepare(device);
  const Description description{workload.cost, workload.tolerance, device.bytes_allocated()};
  send(&description);
  for (int request = std::getchar(); request != EOF; request = std::getchar()) {
    switch (static_cast<Request>(request)) {
      case Request::time: send_time(device, workload); break;
      case Request::result: send_result(device, workload); break;
    }
  }
}

}  // namespace

Kind::Kind(const char* name, std::initializer_list<Benchmark> benchmarks) noexcept {
  for (const Benchmark& benchmark : benchmarks) entries().push_back({name, benchmark});
}

double random_fraction() {
  static std::uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return static_cast<double>(state >> 32) * 0x1p-32;
}

}  // namespace bench

int main(int argc, char** argv) try {
  if (argc == 1) {
    for (const auto& [kind, benchmark] : bench::entries())
      if (bench::can_run(benchmark)) std::printf("%s %s\n", kind, benchmark.name);
    return 0;
  }
  for (const auto& [kind, benchmark] : bench::entries()) {
    if (std::string_view{benchmark.name} != argv[1]) continue;
    bench::serve(benchmark);
    return 0;
  }
  std::fprintf(stderr, "There is no benchmark '%s'. Without an argument, this lists them.\n",
               argv[1]);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
