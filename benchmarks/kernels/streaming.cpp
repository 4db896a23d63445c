// Kernels that touch each element once and compute little.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

Workload triad(Device& device) {
  const auto n = device.size<std::size_t>(1 << 22, 1 << 27);
  const double* b = device.upload(random_values(n, 0.0, 1.0));
  const double* c = device.upload(random_values(n, 0.0, 1.0));
  double* a = device.allocate<double>(n);
  const double scalar = at_run_time(0.4);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::range<1>{n},
                              [=](sycl::id<1> i) { a[i] = b[i] + scalar * c[i]; });
  };
  return {{16.0 * n, 8.0 * n, 2.0 * n, Arithmetic::float64},
          {1e-14},
          device.output<double>(a, n),
          run,
          [=] { twin_triad(a, b, c, scalar, n); }};
}

Workload add_small(Device& device) {
  const sycl::range<1> size{at_run_time<std::size_t>(10'007)};
  auto left = device.buffer(size, random_values(size[0], 0.0f, 1.0f));
  auto right = device.buffer(size, random_values(size[0], 0.0f, 1.0f));
  auto sum = device.buffer<float>(size);
  const auto run = [=, &device]() mutable {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::accessor a{left, handler, sycl::read_only};
      const sycl::accessor b{right, handler, sycl::read_only};
      const sycl::accessor c{sum, handler, sycl::write_only, sycl::no_init};
      handler.parallel_for(size, [=](sycl::id<1> i) { c[i] = a[i] + b[i]; });
    });
  };
  const double n = size[0];
  return {{8 * n, 4 * n, n}, {}, Device::output(sum), run};
}

Workload saxpy_grid_stride(Device& device) {
  const int n = device.size(3'000'017, 48'000'017);
  const float* x = device.upload(random_values(n, 0.0f, 1.0f));
  const float* y = device.upload(random_values(n, 0.0f, 1.0f));
  float* z = device.allocate<float>(n);
  const float alpha = at_run_time(2.5f);
  const int groups = device.size(240, 2048);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::nd_range<1>(groups * 256, 256), [=](sycl::nd_item<1> item) {
      const int stride = item.get_local_range(0) * item.get_group_range(0);
      for (int i = item.get_global_id(0); i < n; i += stride) z[i] = alpha * x[i] + y[i];
    });
  };
  return {{8.0 * n, 4.0 * n, 2.0 * n}, {1e-6}, device.output<float>(z, n), run, [=] {
            twin_saxpy_grid_stride(z, x, y, alpha, n, groups);
          }};
}

Workload transpose(Device& device) {
  constexpr int tile_size = 16;
  const int rows = device.size(2000, 8000);
  const int columns = device.size(1500, 6000);
  const int n = rows * columns;
  const float* in = device.upload(random_values(n, 0.0f, 1.0f));
  float* out = device.allocate<float>(n);
  const sycl::range<2> grid(round_up(rows, tile_size), round_up(columns, tile_size));
  const auto run = [=, &device] {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<float, 2> tile{{tile_size, tile_size + 1}, handler};
      handler.parallel_for(sycl::nd_range<2>{grid, {tile_size, tile_size}},
                           [=](sycl::nd_item<2> item) {
                             const int ty = item.get_local_id(0);
                             const int tx = item.get_local_id(1);
                             int y = item.get_group(0) * tile_size + ty;
                             int x = item.get_group(1) * tile_size + tx;
                             if (y < rows && x < columns) tile[ty][tx] = in[y * columns + x];
                             sycl::group_barrier(item.get_group());
                             y = item.get_group(1) * tile_size + ty;
                             x = item.get_group(0) * tile_size + tx;
                             if (y < columns && x < rows) out[y * rows + x] = tile[tx][ty];
                           });
    });
  };
  return {{4.0 * n, 4.0 * n, 0}, {}, device.output<float>(out, n), run, [=] {
            twin_transpose(out, in, rows, columns);
          }};
}

const Kind kind{"streaming",
                {{"triad", triad},
                 {"add_small", add_small},
                 {"saxpy_grid_stride", saxpy_grid_stride},
                 {"transpose", transpose}}};

}  // namespace
}  // namespace bench
