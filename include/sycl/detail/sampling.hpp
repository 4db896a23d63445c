// Addressing and filtering, by OpenCL's rules. No coordinate reads outside the image.
#pragma once

#include <sycl/detail/pixels.hpp>

namespace sycl::detail {

/// A coordinate in pixels, no more than one pixel outside the image.
template <typename Float>
Float to_pixels(Float coordinate, int size, const image_sampler& sampler) {
  const auto length = static_cast<Float>(size);
  const bool normalized = sampler.coordinate == coordinate_normalization_mode::normalized;
  Float position = normalized ? coordinate * length : coordinate;
  if (sampler.addressing == addressing_mode::repeat ||
      sampler.addressing == addressing_mode::mirrored_repeat) {
    const Float turns = normalized ? coordinate : coordinate / length;
    position = length * (sampler.addressing == addressing_mode::repeat
                             ? turns - sycl::floor(turns)
                             : sycl::fabs(turns - 2 * sycl::rint(turns / 2)));
  }
  return sycl::fmin(sycl::fmax(position, Float{-1}), length + 1);
}

/// The pixel that `index` stands for, which is transparent black if it is of the border.
template <typename T, int Dimensions>
vec<T, 4> addressed_pixel(void* first, const falx::ImageLayout& layout, addressing_mode addressing,
                          PixelIndex index) {
  bool is_border = false;
  for (int d = 0; d < Dimensions; ++d) {
    const int size = layout.extent[d];
    int at = index.along[d];
    if (addressing == addressing_mode::repeat) at += at < 0 ? size : at >= size ? -size : 0;
    index.along[d] = at < 0 ? 0 : at >= size ? size - 1 : at;
    is_border |= addressing == addressing_mode::clamp && index.along[d] != at;
  }
  const vec<T, 4> color = load_pixel<T>(first, layout, index);
  return is_border ? vec<T, 4>(T{0}) : color;
}

template <int Dimensions, typename Float>
vec<Float, 4> blend_neighbours(void* first, const falx::ImageLayout& layout,
                               addressing_mode addressing, const Float (&position)[Dimensions]) {
  vec<Float, 4> sum(Float{0});
  for (int corner = 0; corner < 1 << Dimensions; ++corner) {
    PixelIndex index;
    Float weight = 1;
    for (int d = 0; d < Dimensions; ++d) {
      const Float from_centre = position[d] - Float{0.5};
      const Float below = sycl::floor(from_centre);
      const int upper = corner >> d & 1;
      index.along[d] = static_cast<int>(below) + upper;
      weight *= upper != 0 ? from_centre - below : 1 - (from_centre - below);
    }
    sum += weight * addressed_pixel<Float, Dimensions>(first, layout, addressing, index);
  }
  return sum;
}

/// Integers are never blended.
template <typename T, int Dimensions, typename Float>
vec<T, 4> sample(void* first, const falx::ImageLayout& layout, const image_sampler& sampler,
                 const Float (&coordinates)[Dimensions]) {
  Float position[Dimensions];
  for (int d = 0; d < Dimensions; ++d) {
    position[d] = to_pixels(coordinates[d], layout.extent[d], sampler);
  }
  if constexpr (std::is_same_v<T, Float>) {
    if (sampler.filtering == filtering_mode::linear) {
      return blend_neighbours(first, layout, sampler.addressing, position);
    }
  }
  PixelIndex nearest;
  for (int d = 0; d < Dimensions; ++d)
    nearest.along[d] = static_cast<int>(sycl::floor(position[d]));
  return addressed_pixel<T, Dimensions>(first, layout, sampler.addressing, nearest);
}

}  // namespace sycl::detail
