// Images and streams.
#include "images.hpp"
#include "worker/benchmark.hpp"

#include <memory>

namespace bench {
namespace {

constexpr std::size_t side = 512;

/// Turns a picture by a few degrees.
Workload images(Device& device) {
  const auto pixels =
      std::make_shared<std::vector<float>>(random_values(4 * side * side, 0.f, 1.f));
  auto* out = device.allocate<sycl::float4>(side * side);
  const auto run = [=, &device, kept = pixels, image = make_image(*pixels, side)] {
    device.queue.submit([&](sycl::handler& h) {
      h.parallel_for(sycl::range<2>{side, side}, [=, read = sampling(image, h)](sycl::item<2> at) {
        const float x = at[1];
        const float y = at[0];
        out[at.get_linear_id()] = read({0.96875f * x + 0.25f * y, 0.96875f * y - 0.25f * x});
      });
    });
  };
  constexpr double count = side * side;
  return {
      {16 * count, 16 * count, 30 * count}, {1e-4}, device.output<float>(out, side * side), run};
}

Workload streams(Device& device) {
  const auto n = at_run_time<std::size_t>(2000);
  const float* in = device.upload(random_values(n, -100.0f, 100.0f));
  float* out = device.allocate<float>(n);
  const auto run = [=, &device] {
    device.queue.submit([&](sycl::handler& h) {
      sycl::stream log{64 * n, 64, h};
      h.parallel_for(sycl::range<1>{n}, [=](sycl::id<1> i) {
        out[i] = in[i];
        log << "item " << i[0] << " has " << in[i] << sycl::endl;
      });
    });
  };
  return {{4.0 * n, 28.0 * n, 1.0 * n}, {}, device.output<float>(out, n), run};
}

const Kind kind{"features", {{"images", images}, {"streams", streams}}};

}  // namespace
}  // namespace bench
