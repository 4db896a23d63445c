// Reading and writing an image's pixels. `T` is float, std::int32_t or std::uint32_t, and the
// runtime has checked that it suits the format.
#pragma once

#include <falx/image_layout.hpp>
#include <sycl/half.hpp>
#include <sycl/math.hpp>
#include <sycl/vec.hpp>

#include <cstdint>
#include <limits>

namespace sycl::detail {

struct PixelIndex {
  int along[3] = {0, 0, 0};
};

/// How a channel is stored, and whether red and blue have changed places.
template <typename Stored, bool Reversed = false>
struct Channels {
  using type = Stored;
  static constexpr int place(int channel) {
    return Reversed && channel != 3 ? 2 - channel : channel;
  }
};

template <typename T, typename Action>
auto with_channels(image_format format, Action action) {
  if constexpr (std::is_same_v<T, float>) {
    switch (format) {
      case image_format::r8g8b8a8_unorm: return action(Channels<std::uint8_t>());
      case image_format::b8g8r8a8_unorm: return action(Channels<std::uint8_t, true>());
      case image_format::r16g16b16a16_unorm: return action(Channels<std::uint16_t>());
      case image_format::r16b16g16a16_sfloat: return action(Channels<half>());
      default: return action(Channels<float>());
    }
  } else {
    switch (format) {
      case image_format::r8g8b8a8_sint: return action(Channels<std::int8_t>());
      case image_format::r8g8b8a8_uint: return action(Channels<std::uint8_t>());
      case image_format::r16g16b16a16_sint: return action(Channels<std::int16_t>());
      case image_format::r16g16b16a16_uint: return action(Channels<std::uint16_t>());
      case image_format::r32b32g32a32_sint: return action(Channels<std::int32_t>());
      default: return action(Channels<std::uint32_t>());
    }
  }
}

template <typename T, typename Stored>
T decode_channel(Stored value) {
  if constexpr (std::is_same_v<T, float> && std::is_integral_v<Stored>) {
    return static_cast<T>(value) / std::numeric_limits<Stored>::max();
  } else {
    return static_cast<T>(value);
  }
}

/// Integers saturate. Normalized channels round to nearest even, and take a NaN as 0.
template <typename Stored, typename T>
Stored encode_channel(T value) {
  using Limits = std::numeric_limits<Stored>;
  if constexpr (!std::is_integral_v<Stored>) {
    return value;
  } else if constexpr (std::is_same_v<T, float>) {
    const T scaled = sycl::fmin(sycl::fmax(value, T{0}), T{1}) * Limits::max();
    return static_cast<Stored>(sycl::rint(scaled));
  } else {
    const std::int64_t wide = value;
    if (wide < std::int64_t{Limits::min()}) return Limits::min();
    return wide > std::int64_t{Limits::max()} ? Limits::max() : static_cast<Stored>(wide);
  }
}

template <typename Stored>
Stored* pixel_at(void* first, const falx::ImageLayout& layout, const PixelIndex& index) {
  const std::size_t row = index.along[2] * layout.slice_pitch + index.along[1] * layout.row_pitch;
  return reinterpret_cast<Stored*>(static_cast<char*>(first) + row) + 4 * index.along[0];
}

template <typename T>
vec<T, 4> load_pixel(void* first, const falx::ImageLayout& layout, const PixelIndex& index) {
  return with_channels<T>(layout.format, [&](auto channels) {
    const auto* pixel = pixel_at<typename decltype(channels)::type>(first, layout, index);
    vec<T, 4> color;
    for (int c = 0; c < 4; ++c) color[c] = decode_channel<T>(pixel[channels.place(c)]);
    return color;
  });
}

template <typename T>
void store_pixel(void* first, const falx::ImageLayout& layout, const PixelIndex& index,
                 const vec<T, 4>& color) {
  with_channels<T>(layout.format, [&](auto channels) {
    using Stored = typename decltype(channels)::type;
    Stored* pixel = pixel_at<Stored>(first, layout, index);
    for (int c = 0; c < 4; ++c) pixel[channels.place(c)] = encode_channel<Stored>(color[c]);
  });
}

}  // namespace sycl::detail
