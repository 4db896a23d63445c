#pragma once

#include <sycl/sycl.hpp>

#include <vector>

namespace bench {

// DPC++'s CPU device refuses the images of SYCL 2020, so it samples those of SYCL 1.2.1.
#ifdef SYCL_IMPLEMENTATION_FALX

inline auto make_image(const std::vector<float>& pixels, std::size_t side) {
  return sycl::sampled_image<2>{
      pixels.data(),
      sycl::image_format::r32g32b32a32_sfloat,
      {sycl::addressing_mode::clamp_to_edge, sycl::coordinate_normalization_mode::unnormalized,
       sycl::filtering_mode::linear},
      {side, side}};
}

inline auto sampling(sycl::sampled_image<2> image, sycl::handler& h) {
  return [pixels = image.get_access<sycl::float4>(h)](sycl::float2 at) { return pixels.read(at); };
}

#else

inline auto make_image(const std::vector<float>& pixels, std::size_t side) {
  return sycl::image<2>{
      pixels.data(), sycl::image_channel_order::rgba, sycl::image_channel_type::fp32, {side, side}};
}

inline auto sampling(sycl::image<2> image, sycl::handler& h) {
  sycl::sampler linear{sycl::coordinate_normalization_mode::unnormalized,
                       sycl::addressing_mode::clamp_to_edge, sycl::filtering_mode::linear};
  return [linear, pixels = image.get_access<sycl::float4, sycl::access_mode::read>(h)](
             sycl::float2 at) { return pixels.read(at, linear); };
}

#endif

}  // namespace bench
