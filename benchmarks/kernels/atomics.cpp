// Histograms and other atomic updates.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

template <typename T>
using GlobalAtomic = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device,
                                      sycl::access::address_space::global_space>;
template <typename T>
using LocalAtomic = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::work_group,
                                     sycl::access::address_space::local_space>;

Workload histogram(Device& device) {
  constexpr unsigned bins = 256;
  const unsigned n = device.size(2'000'003U, 128'000'003U);
  const std::uint8_t* pixels = device.upload(random_values<std::uint8_t>(n, 0, 255));
  auto* counts = device.allocate<unsigned>(bins);
  const unsigned groups = device.size(128U, 2048U);
  const auto run = [=, &device] {
    device.queue.memset(counts, 0, bins * sizeof(unsigned));
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<unsigned> local_counts{bins, handler};
      handler.parallel_for(sycl::nd_range<1>{groups * bins, bins}, [=](sycl::nd_item<1> item) {
        const unsigned lane = item.get_local_id(0);
        local_counts[lane] = 0;
        sycl::group_barrier(item.get_group());
        for (unsigned i = item.get_global_id(0); i < n; i += item.get_global_range(0))
          LocalAtomic<unsigned>{local_counts[pixels[i]]}.fetch_add(1U);
        sycl::group_barrier(item.get_group());
        GlobalAtomic<unsigned>{counts[lane]}.fetch_add(local_counts[lane]);
      });
    });
  };
  return {{1.0 * n, 4.0 * bins, 1.0 * n, Arithmetic::int32},
          {},
          device.output<unsigned>(counts, bins),
          run,
          [=] { twin_histogram(counts, pixels, n, groups); }};
}

/// Shares each particle's charge between the two nearest points of a grid.
Workload deposit(Device& device) {
  const auto n = device.size<std::size_t>(250'007, 16'000'007);
  const int cells = device.size(50'000, 3'200'000);
  const float* position = device.upload(random_values(n, 0.0f, cells - 2.0f));
  const float* charge = device.upload(random_values(n, 0.5f, 1.5f));
  float* density = device.allocate<float>(cells);
  const auto run = [=, &device] {
    device.queue.fill(density, 0.0f, cells);
    device.queue.parallel_for(sycl::range<1>{n}, [=](sycl::id<1> i) {
      const int cell = static_cast<int>(position[i]);
      const float fraction = position[i] - cell;
      GlobalAtomic<float>{density[cell]}.fetch_add(charge[i] * (1.0f - fraction));
      GlobalAtomic<float>{density[cell + 1]}.fetch_add(charge[i] * fraction);
    });
  };
  return {{8.0 * n + 4.0 * cells, 8.0 * cells, 6.0 * n},
          {1e-5},
          device.output<float>(density, cells),
          run,
          [=] { twin_deposit(density, position, charge, n, cells); }};
}

const Kind kind{"atomics", {{"histogram", histogram}, {"deposit", deposit}}};

}  // namespace
}  // namespace bench
