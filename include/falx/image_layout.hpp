// An image is a buffer of bytes with a layout. Kernels convert and filter its pixels themselves.
#pragma once

#include <falx/accessor_handle.hpp>
#include <sycl/image_sampler.hpp>

#include <cstddef>

namespace falx {

struct FALX_API ImageLayout {
  /// Checks the user's arguments. `pitches` and `host_data` may be null.
  static ImageLayout checked(sycl::image_format format, int dimensions, const std::size_t* sizes,
                             const std::size_t* pitches, const void* host_data);

  /// Up to the end of the last pixel: the program need not own the padding after it.
  std::size_t used_bytes() const;

  sycl::image_format format;
  int dimensions;
  int extent[3];  ///< Width, height and depth.
  std::size_t row_pitch;
  std::size_t slice_pitch;
};

FALX_API void make_image_of(const BufferHandle& buffer, const ImageLayout& layout);

/// Without a group this waits for the image, as a host accessor does.
FALX_API AccessorHandle access_image(const BufferHandle& image, CommandGroup* group,
                                     bool as_integers, sycl::access_mode mode,
                                     sycl::image_target target,
                                     const sycl::property_list& properties);

}  // namespace falx
