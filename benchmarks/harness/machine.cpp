#include "harness/machine.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>
#include <vector>

namespace bench {
namespace {

#if defined(__AVX512F__)
constexpr std::size_t vector_bytes = 64;
#elif defined(__AVX__)
constexpr std::size_t vector_bytes = 32;
#else
constexpr std::size_t vector_bytes = 16;
#endif

template <typename T>
using Vector [[gnu::vector_size(vector_bytes)]] = T;

/// Makes the compiler compute a value in a register, and forget what it knew of it.
template <typename V>
void hide(V& value) {
#if defined(__x86_64__)
  asm volatile("" : "+v"(value));
#else
  asm volatile("" : "+w"(value));
#endif
}

std::vector<int> usable_cores() {
  cpu_set_t set;
  sched_getaffinity(0, sizeof set, &set);
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core)
    if (CPU_ISSET(core, &set)) cores.push_back(core);
  return cores;
}

void stay_on(int core) {
  cpu_set_t set;
  CPU_ZERO(&set);
  CPU_SET(core, &set);
  sched_setaffinity(0, sizeof set, &set);
}

/// How often a second all cores together can call `work(thread)`: the best of several trials.
template <typename Work>
double calls_per_second(int trials, Work work) {
  using Clock = std::chrono::steady_clock;
  const std::vector<int> cores = usable_cores();
  double best = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::atomic<long> total = 0;
    const auto start = Clock::now();
    std::vector<std::jthread> threads(cores.size());
    for (std::size_t thread = 0; thread < cores.size(); ++thread) {
      threads[thread] = std::jthread{[&, thread] {
        stay_on(cores[thread]);
        long calls = 0;
        for (; Clock::now() < start + std::chrono::milliseconds{10}; ++calls) work(thread);
        total += calls;
      }};
    }
    threads.clear();
    best = std::max(best, total / std::chrono::duration<double>(Clock::now() - start).count());
  }
  return best;
}

/// `step` does two operations on each lane.
template <typename T, typename Step>
double peak_of(Step step) {
  constexpr int rounds = 10'000;
  constexpr int chains = 12;  // Enough to hide the latency, and few enough for 16 registers.
  const double calls = calls_per_second(5, [step](std::size_t) {
    std::array<Vector<T>, chains> values{};
    Vector<T> operand{};
    hide(operand);
    for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
      for (Vector<T>& value : values) {
        value = step(value, operand);
        hide(value);
      }
    }
  });
  constexpr std::size_t lanes = vector_bytes / sizeof(T);
  return calls * rounds * chains * lanes * 2;
}

}  // namespace

Bandwidth measure_bandwidth(std::size_t bytes) {
  struct Block {
    Vector<std::uint32_t> vectors[8];
  };
  const std::size_t threads = usable_cores().size();
  const std::size_t blocks = bytes / threads / sizeof(Block) + 1;
  std::vector<std::vector<Block>> memory(threads);
  for (std::vector<Block>& share : memory) share.resize(blocks);
  const std::size_t passes = 4096 / blocks + 1;  // Keeps reading the clock out of the figure.

  const auto rate = [&](auto visit) {
    const double calls = calls_per_second(3, [&](std::size_t thread) {
      for (std::size_t pass = 0; pass < passes; ++pass)
        for (Block& block : memory[thread])
          for (auto& vector : block.vectors) visit(vector);
    });
    return calls * passes * blocks * sizeof(Block);
  };
  const auto read = [](auto vector) { hide(vector); };
  const auto update = [](auto& vector) {
    auto next = vector + 1;
    hide(next);
    vector = next;
  };
  return {rate(read), 2 * rate(update)};
}

double measure_peak(Arithmetic arithmetic) {
  const auto multiply_add = [](auto value, auto operand) { return value * operand + operand; };
  const auto add_xor = [](auto value, auto operand) { return (value + operand) ^ operand; };
  if (arithmetic == Arithmetic::int32) return peak_of<std::uint32_t>(add_xor);
  return arithmetic == Arithmetic::float32 ? peak_of<float>(multiply_add)
                                           : peak_of<double>(multiply_add);
}

}  // namespace bench
