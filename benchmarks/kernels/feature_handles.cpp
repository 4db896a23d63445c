// Images and streams.
#include "worker/benchmark.hpp"

#include <memory>

namespace bench {
namespace {

constexpr std::size_t side = 512;

// DPC++'s CPU device refuses the images of SYCL 2020, so it samples those of SYCL 1.2.1.
#ifdef SYCL_IMPLEMENTATION_FALX

auto make_image(const std::vector<float>& pixels) {
  return sycl::sampled_image<2>{
      pixels.data(),
      sycl::image_format::r32g32b32a32_sfloat,
      {sycl::addressing_mode::clamp_to_edge, sycl::coordinate_normalization_mode::unnormalized,
       sycl::filtering_mode::linear},
      {side, side}};
}

auto sampling(sycl::sampled_image<2> image, sycl::handler& h) {
  return [pixels = image.get_access<sycl::float4>(h)](sycl::float2 at) { return pixels.read(at); };
}

#else

auto make_image(const std::vector<float>& pixels) {
  return sycl::image<2>{
      pixels.data(), sycl::image_channel_order::rgba, sycl::image_channel_type::fp32, {side, side}};
}

auto sampling(sycl::image<2> image, sycl::handler& h) {
  sycl::sampler linear{sycl::coordinate_normalization_mode::unnormalized,
                       sycl::addressing_mode::clamp_to_edge, sycl::filtering_mode::linear};
  return [linear, pixels = image.get_access<sycl::float4, sycl::access_mode::read>(h)](
             sycl::float2 at) { return pixels.read(at, linear); };
}

#endif

/// Turns a picture by a few degrees.
Workload images(Device& device) {
  const auto pixels =
      std::make_shared<std::vector<float>>(random_values(4 * side * side, 0.f, 1.f));
  auto* out = device.allocate<sycl::float4>(side * side);
  const auto run = [=, &device, kept = pixels, image = make_image(*pixels)] {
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
