// C = A x B in tiles. Buffers and accessors let the runtime move the data and order the work.
#include "example.hpp"

#include <cmath>

namespace {

constexpr std::size_t size = 512;
constexpr std::size_t tile = 16;

using Matrix = sycl::buffer<float, 2>;

void multiply(sycl::queue& queue, Matrix& left, Matrix& right, Matrix& product) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor a{left, handler, sycl::read_only};
    const sycl::accessor b{right, handler, sycl::read_only};
    const sycl::accessor c{product, handler, sycl::write_only, sycl::no_init};
    const sycl::local_accessor<float, 2> a_tile{{tile, tile}, handler};
    const sycl::local_accessor<float, 2> b_tile{{tile, tile}, handler};

    handler.parallel_for(sycl::nd_range<2>{{size, size}, {tile, tile}}, [=](sycl::nd_item<2> item) {
      const std::size_t row = item.get_global_id(0), column = item.get_global_id(1);
      const std::size_t y = item.get_local_id(0), x = item.get_local_id(1);
      float sum = 0;
      for (std::size_t first = 0; first < size; first += tile) {
        a_tile[y][x] = a[row][first + x];
        b_tile[y][x] = b[first + y][column];
        sycl::group_barrier(item.get_group());
        for (std::size_t k = 0; k < tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
        sycl::group_barrier(item.get_group());
      }
      c[row][column] = sum;
    });
  });
}

bool matrix_product(sycl::queue& queue) {
  const std::vector<float> a = random_floats(size * size, 1);
  const std::vector<float> b = random_floats(size * size, 2);
  const sycl::range<2> shape{size, size};
  Matrix left{a.data(), shape}, right{b.data(), shape}, product{shape};

  const double seconds = best_seconds(queue, [&] { multiply(queue, left, right, product); });
  std::printf("Matrix product: %zu x %zu in %.1f ms, %.1f GFLOP/s\n", size, size, seconds * 1e3,
              2.0 * size * size * size / seconds / 1e9);

  const sycl::host_accessor c{product, sycl::read_only};
  for (std::size_t row = 0; row < size; ++row) {
    std::vector<double> expected(size);
    for (std::size_t k = 0; k < size; ++k)
      for (std::size_t column = 0; column < size; ++column)
        expected[column] += double{a[row * size + k]} * b[k * size + column];
    for (std::size_t column = 0; column < size; ++column)
      if (!(std::abs(c[row][column] / expected[column] - 1) < 1e-5)) return false;
  }
  return true;
}

}  // namespace

int main() { return run_example(matrix_product); }
