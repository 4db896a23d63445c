// Dense linear algebra.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

Workload gemm_naive(Device& device) {
  const auto m = at_run_time<std::size_t>(301);
  const auto n = at_run_time<std::size_t>(333);
  const auto depth = at_run_time<std::size_t>(257);
  auto left = device.buffer(sycl::range<2>{m, depth}, random_values(m * depth, -1.0, 1.0));
  auto right = device.buffer(sycl::range<2>{depth, n}, random_values(depth * n, -1.0, 1.0));
  auto product = device.buffer<double>(sycl::range<2>{m, n});
  const auto run = [=, &device]() mutable {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::accessor a{left, handler, sycl::read_only};
      const sycl::accessor b{right, handler, sycl::read_only};
      const sycl::accessor c{product, handler, sycl::write_only, sycl::no_init};
      handler.parallel_for(sycl::range<2>{m, n}, [=](sycl::id<2> id) {
        double sum = 0;
        for (std::size_t k = 0; k < depth; ++k) sum += a[id[0]][k] * b[k][id[1]];
        c[id] = sum;
      });
    });
  };
  return {{8.0 * depth * (m + n), 8.0 * m * n, 2.0 * m * n * depth, Arithmetic::float64},
          {1e-13},
          Device::output(product),
          run};
}

Workload gemm_tiled(Device& device) {
  constexpr int tile_size = 16;
  const int n = device.size(512, 2048);
  const float* a = device.upload(random_values(n * n, -1.0f, 1.0f));
  const float* b = device.upload(random_values(n * n, -1.0f, 1.0f));
  float* c = device.allocate<float>(n * n);
  const sycl::nd_range<2> grid{sycl::range<2>(n, n), {tile_size, tile_size}};
  const auto run = [=, &device] {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<float, 2> a_tile{{tile_size, tile_size}, handler};
      const sycl::local_accessor<float, 2> b_tile{{tile_size, tile_size}, handler};
      handler.parallel_for(grid, [=](sycl::nd_item<2> item) {
        const int ty = item.get_local_id(0);
        const int tx = item.get_local_id(1);
        const int row = item.get_global_id(0);
        const int column = item.get_global_id(1);
        float sum = 0;
        for (int first = 0; first < n; first += tile_size) {
          a_tile[ty][tx] = a[row * n + first + tx];
          b_tile[ty][tx] = b[(first + ty) * n + column];
          sycl::group_barrier(item.get_group());
          for (int k = 0; k < tile_size; ++k) sum += a_tile[ty][k] * b_tile[k][tx];
          sycl::group_barrier(item.get_group());
        }
        c[row * n + column] = sum;
      });
    });
  };
  return {{8.0 * n * n, 4.0 * n * n, 2.0 * n * n * n},
          {1e-5},
          device.output<float>(c, n * n),
          run,
          [=] { twin_gemm_tiled(c, a, b, n); }};
}

Workload gemv(Device& device) {
  const int rows = device.size(3001, 96'001);
  const int columns = at_run_time(1000);
  const float* a = device.upload(random_values(rows * columns, -1.0f, 1.0f));
  const float* x = device.upload(random_values(columns, -1.0f, 1.0f));
  float* y = device.allocate<float>(rows);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::nd_range<1>(round_up(rows, 128), 128),
                              [=](sycl::nd_item<1> item) {
                                const int row = item.get_global_id(0);
                                if (row >= rows) return;
                                float sum = 0;
                                for (int j = 0; j < columns; ++j)
                                  sum += a[row * columns + j] * x[j];
                                y[row] = sum;
                              });
  };
  return {{4.0 * rows * columns, 4.0 * rows, 2.0 * rows * columns},
          {1e-5},
          device.output<float>(y, rows),
          run,
          [=] { twin_gemv(y, a, x, rows, columns); }};
}

const Kind kind{"dense", {{"gemm_naive", gemm_naive}, {"gemm_tiled", gemm_tiled}, {"gemv", gemv}}};

}  // namespace
}  // namespace bench
