// Stencils and image filters.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

Workload jacobi_2d(Device& device) {
  const sycl::range<2> size(at_run_time(1025), at_run_time(1537));
  auto before = device.buffer(size, random_values(size.size(), 0.0, 1.0));
  auto after = device.buffer<double>(size);
  const auto run = [=, &device]() mutable {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::accessor in{before, handler, sycl::read_only};
      const sycl::accessor out{after, handler, sycl::write_only, sycl::no_init};
      handler.parallel_for(size, [=](sycl::item<2> item) {
        const std::size_t y = item[0];
        const std::size_t x = item[1];
        if (y == 0 || x == 0 || y == size[0] - 1 || x == size[1] - 1)
          out[y][x] = in[y][x];
        else
          out[y][x] = 0.25 * (in[y - 1][x] + in[y + 1][x] + in[y][x - 1] + in[y][x + 1]);
      });
    });
  };
  const double n = size.size();
  return {{8 * n, 8 * n, 4 * n, Arithmetic::float64}, {1e-14}, Device::output(after), run};
}

Workload heat_3d(Device& device) {
  const int nx = device.size(200, 400);
  const int ny = device.size(180, 360);
  const int nz = device.size(150, 300);
  const int n = nx * ny * nz;
  const float* in = device.upload(random_values(n, 0.0f, 1.0f));
  float* out = device.allocate<float>(n);
  const float rate = at_run_time(0.1f);
  const sycl::range<3> grid(round_up(nz, 2), round_up(ny, 4), round_up(nx, 32));
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::nd_range<3>{grid, {2, 4, 32}}, [=](sycl::nd_item<3> item) {
      const int x = item.get_global_id(2);
      const int y = item.get_global_id(1);
      const int z = item.get_global_id(0);
      if (x >= nx || y >= ny || z >= nz) return;
      const int i = (z * ny + y) * nx + x;
      float value = in[i];
      if (x > 0 && x < nx - 1 && y > 0 && y < ny - 1 && z > 0 && z < nz - 1)
        value += rate * (in[i - 1] + in[i + 1] + in[i - nx] + in[i + nx] + in[i - nx * ny] +
                         in[i + nx * ny] - 6 * value);
      out[i] = value;
    });
  };
  return {{4.0 * n, 4.0 * n, 9.0 * n}, {1e-6}, device.output<float>(out, n), run, [=] {
            twin_heat_3d(out, in, nx, ny, nz, rate);
          }};
}

Workload convolution(Device& device) {
  constexpr int tile_size = 16;
  const int width = device.size(1000, 6000);
  const int height = device.size(750, 4500);
  const int radius = at_run_time(3);
  const int n = width * height;
  const int taps = 2 * radius + 1;
  const int padded = tile_size + 2 * radius;
  const float* in = device.upload(random_values(n, 0.0f, 1.0f));
  const float* filter = device.upload(random_values(taps * taps, 0.0f, 0.04f));
  float* out = device.allocate<float>(n);
  const sycl::range<2> grid(round_up(height, tile_size), round_up(width, tile_size));
  const auto run = [=, &device] {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<float> tile(padded * padded, handler);
      handler.parallel_for(sycl::nd_range<2>{grid, {tile_size, tile_size}},
                           [=](sycl::nd_item<2> item) {
                             const int ty = item.get_local_id(0);
                             const int tx = item.get_local_id(1);
                             const int top = item.get_group(0) * tile_size;
                             const int left = item.get_group(1) * tile_size;
                             for (int j = ty; j < padded; j += tile_size) {
                               for (int i = tx; i < padded; i += tile_size) {
                                 const int y = top + j - radius;
                                 const int x = left + i - radius;
                                 const bool inside = y >= 0 && y < height && x >= 0 && x < width;
                                 tile[j * padded + i] = inside ? in[y * width + x] : 0.0f;
                               }
                             }
                             sycl::group_barrier(item.get_group());
                             if (top + ty >= height || left + tx >= width) return;
                             float sum = 0;
                             for (int j = 0; j < taps; ++j)
                               for (int i = 0; i < taps; ++i)
                                 sum += tile[(ty + j) * padded + tx + i] * filter[j * taps + i];
                             out[(top + ty) * width + left + tx] = sum;
                           });
    });
  };
  return {
      {4.0 * n, 4.0 * n, 2.0 * taps * taps * n}, {1e-5}, device.output<float>(out, n), run, [=] {
        twin_convolution(out, in, filter, width, height, radius);
      }};
}

Workload sobel(Device& device) {
  const int width = device.size(1920, 7680);
  const int height = device.size(1080, 4320);
  const int n = width * height;
  const std::uint8_t* in = device.upload(random_values<std::uint8_t>(n, 0, 64));
  auto* out = device.allocate<std::uint8_t>(n);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::range<2>(height, width), [=](sycl::id<2> id) {
      const int y = id[0];
      const int x = id[1];
      const auto at = [&](int dy, int dx) -> int {
        return in[sycl::clamp(y + dy, 0, height - 1) * width + sycl::clamp(x + dx, 0, width - 1)];
      };
      const int gx = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
      const int gy = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
      const int magnitude = sycl::abs(gx) + sycl::abs(gy);
      out[y * width + x] = sycl::min(magnitude, 255);
    });
  };
  return {{1.0 * n, 1.0 * n, 18.0 * n, Arithmetic::int32},
          {},
          device.output<std::uint8_t>(out, n),
          run,
          [=] { twin_sobel(out, in, width, height); }};
}

const Kind kind{"stencils",
                {{"jacobi_2d", jacobi_2d},
                 {"heat_3d", heat_3d},
                 {"convolution", convolution},
                 {"sobel", sobel}}};

}  // namespace
}  // namespace bench
