// What a benchmark is written with: standard SYCL, and helpers that set its data up.
#pragma once

#include "protocol.hpp"
#include "twins/twins.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <new>
#include <vector>

namespace bench {

/// The numbers that are compared between implementations.
struct Output {
  /// Sets every bit, so that a run that writes nothing cannot pass on an earlier run's result.
  std::function<void()> spoil;
  std::function<std::vector<double>()> read;
};

struct Workload {
  Cost cost;
  Tolerance tolerance;
  Output output;
  /// Submits one run. Its result must not depend on the runs before it.
  std::function<void()> run;
  /// The same in CUDA, if the benchmark has a twin.
  std::function<void()> twin{};
};

/// Hides a size from the compiler, as if it came from the command line.
template <typename T>
T at_run_time(T value) {
  const volatile T hidden = value;
  return hidden;
}

/// An in-order queue on the CPU, or else on a GPU, and the memory of one benchmark.
class Device {
public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device() {
    for (void* allocation : allocations_) sycl::free(allocation, queue);
  }

  /// A GPU needs far more work than a CPU to be busy.
  template <typename T>
  T size(T on_cpu, T on_gpu) const {
    return at_run_time(queue.get_device().is_cpu() ? on_cpu : on_gpu);
  }

  template <typename T>
  T* allocate(std::size_t count) {
    T* data = sycl::malloc_device<T>(count, queue);
    if (!data) throw std::bad_alloc{};
    allocations_.push_back(data);
    bytes_allocated_ += count * sizeof(T);
    return data;
  }

  template <typename T>
  T* upload(const std::vector<T>& values) {
    T* data = allocate<T>(values.size());
    queue.memcpy(data, values.data(), values.size() * sizeof(T)).wait();
    return data;
  }

  template <typename T, int Dims>
  sycl::buffer<T, Dims> buffer(sycl::range<Dims> range, const std::vector<T>& values = {}) {
    sycl::buffer<T, Dims> made{range};
    if (!values.empty()) {
      const sycl::host_accessor elements{made, sycl::write_only, sycl::no_init};
      std::copy(values.begin(), values.end(), elements.get_pointer());
    }
    bytes_allocated_ += made.byte_size();
    return made;
  }

  /// `Number` is what T consists of.
  template <typename Number, typename T>
  Output output(T* data, std::size_t count) {
    const std::size_t bytes = count * sizeof(T);
    return {[=, this] { queue.memset(data, 0xff, bytes).wait(); },
            [=, this] {
              std::vector<Number> numbers(bytes / sizeof(Number));
              queue.memcpy(numbers.data(), data, bytes).wait();
              return std::vector<double>(numbers.begin(), numbers.end());
            }};
  }

  template <typename T, int Dims>
  static Output output(sycl::buffer<T, Dims> buffer) {
    return {[=]() mutable {
              const sycl::host_accessor elements{buffer};
              std::memset(elements.get_pointer(), 0xff, buffer.byte_size());
            },
            [=]() mutable {
              const sycl::host_accessor elements{buffer, sycl::read_only};
              const T* first = elements.get_pointer();
              return std::vector<double>(first, first + buffer.size());
            }};
  }

  std::size_t bytes_allocated() const { return bytes_allocated_; }

  sycl::queue queue{[](const sycl::device& device) { return device.is_cpu() ? 1 : 0; },
                    sycl::property::queue::in_order{}};

private:
  std::vector<void*> allocations_;
  std::size_t bytes_allocated_ = 0;
};

struct Benchmark {
  const char* name;
  Workload (*prepare)(Device&);
};

/// Each file of kernels/ defines one, which adds its benchmarks to the worker.
struct Kind {
  Kind(const char* name, std::initializer_list<Benchmark> benchmarks) noexcept;
};

template <typename T>
T round_up(T value, std::size_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

/// The next of a sequence in [0, 1) that is the same in every worker.
double random_fraction();

/// In [low, high). No compiler may fuse the product and the sum, so all get the same inputs.
template <typename T>
T random_value(T low, T high) {
  return low + at_run_time(static_cast<T>(random_fraction() * (high - low)));
}

template <typename T>
std::vector<T> random_values(std::size_t count, T low, T high) {
  std::vector<T> values(count);
  for (T& value : values) value = random_value(low, high);
  return values;
}

}  // namespace bench
