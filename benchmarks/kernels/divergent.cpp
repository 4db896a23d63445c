// Loops whose length differs between neighboring work-items.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

Workload mandelbrot(Device& device) {
  const sycl::range<2> size(at_run_time(480), at_run_time(641));
  const int limit = at_run_time(256);
  const float step = 2.5f / size[0];
  auto image = device.buffer<int>(size);
  const auto run = [=, &device]() mutable {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::accessor out{image, handler, sycl::write_only, sycl::no_init};
      handler.parallel_for(size, [=](sycl::id<2> id) {
        const float cx = -2.2f + id[1] * step;
        const float cy = -1.25f + id[0] * step;
        float x = 0, y = 0;
        int count = 0;
        while (count < limit && x * x + y * y < 4.0f) {
          const float next_x = x * x - y * y + cx;
          y = 2.0f * x * y + cy;
          x = next_x;
          ++count;
        }
        out[id] = count;
      });
    });
  };
  constexpr double mean_count = 51;
  const double n = size.size();
  // At the edge of the set, the count depends on which products are fused with a sum.
  return {{0, 4 * n, 8 * mean_count * n}, {.outliers = 0.01}, Device::output(image), run};
}

Workload binary_search(Device& device) {
  const int table_size = at_run_time(100'003);
  const int n = device.size(250'000, 16'000'000);
  std::vector<float> sorted = random_values(table_size, 0.0f, 1.0f);
  std::sort(sorted.begin(), sorted.end());
  const float* table = device.upload(sorted);
  const float* queries = device.upload(random_values(n, 0.0f, 1.0f));
  int* places = device.allocate<int>(n);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::nd_range<1>(round_up(n, 256), 256), [=](sycl::nd_item<1> item) {
      const int i = item.get_global_id(0);
      if (i >= n) return;
      const float query = queries[i];
      int low = 0, high = table_size;
      while (low < high) {
        const int middle = low + (high - low) / 2;
        if (table[middle] < query)
          low = middle + 1;
        else
          high = middle;
      }
      places[i] = low;
    });
  };
  return {{4.0 * (n + table_size), 4.0 * n, 6 * std::log2(table_size) * n, Arithmetic::int32},
          {},
          device.output<int>(places, n),
          run,
          [=] { twin_binary_search(places, table, queries, table_size, n); }};
}

const Kind kind{"divergent", {{"mandelbrot", mandelbrot}, {"binary_search", binary_search}}};

}  // namespace
}  // namespace bench
