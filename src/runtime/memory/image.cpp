#include <falx/command_group.hpp>
#include <falx/image_layout.hpp>

#include "runtime/error.hpp"
#include "runtime/memory/buffer.hpp"

#include <algorithm>

namespace falx {
namespace {

using sycl::errc;

struct Format {
  const char* name;
  std::size_t channel_bytes;
  bool has_integers;

  std::size_t pixel_bytes() const { return 4 * channel_bytes; }
};

const Format& facts_of(sycl::image_format format) {
  static constexpr Format formats[] = {
      {"r8g8b8a8_unorm", 1, false},      {"r16g16b16a16_unorm", 2, false},
      {"r8g8b8a8_sint", 1, true},        {"r16g16b16a16_sint", 2, true},
      {"r32b32g32a32_sint", 4, true},    {"r8g8b8a8_uint", 1, true},
      {"r16g16b16a16_uint", 2, true},    {"r32b32g32a32_uint", 4, true},
      {"r16b16g16a16_sfloat", 2, false}, {"r32g32b32a32_sfloat", 4, false},
      {"b8g8r8a8_unorm", 1, false},
  };
  const auto index = static_cast<std::size_t>(format);
  if (index >= std::size(formats)) {
    fail(errc::invalid, text(index, " is not an image format. Use one of sycl::image_format."));
  }
  return formats[index];
}

std::size_t checked_product(std::size_t count, std::size_t bytes) {
  std::size_t product = 0;
  if (__builtin_mul_overflow(count, bytes, &product) || product > PTRDIFF_MAX) {
    fail(errc::memory_allocation,
         "an image is larger than the address space. Check its range and its pitch.");
  }
  return product;
}

/// The distance between rows or slices, each made of `count` parts of `part_bytes`.
std::size_t checked_pitch(const char* name, const std::size_t* given, std::size_t count,
                          std::size_t part_bytes) {
  const std::size_t least = checked_product(count, part_bytes);
  if (given == nullptr) return least;
  if (*given < least || (part_bytes != 0 && *given % part_bytes != 0)) {
    fail(errc::invalid, text("an image's ", name, " pitch is ", *given, " bytes. Make it at least ",
                             least, ", and a multiple of ", part_bytes, "."));
  }
  return *given;
}

/// The pixels within their padding, which no_init must then preserve.
Region pixels_of(const ImageLayout& layout) {
  Region region{.dimensions = 3, .element_bytes = facts_of(layout.format).pixel_bytes()};
  std::ranges::reverse_copy(layout.extent, region.extent);
  std::ranges::copy(region.extent, region.array);
  if (byte_size(region) != 0) {
    region.array[1] = layout.slice_pitch / layout.row_pitch;
    region.array[2] = layout.row_pitch / region.element_bytes;
  }
  return region;
}

}  // namespace

ImageLayout ImageLayout::checked(sycl::image_format format, int dimensions,
                                 const std::size_t* sizes, const std::size_t* pitches,
                                 const void* host_data) {
  const Format& facts = facts_of(format);
  ImageLayout layout{format, dimensions, {1, 1, 1}, 0, 0};
  for (int d = 0; d < dimensions; ++d) {
    if (sizes[d] > sycl::detail::max_image_extent) {
      fail(errc::invalid,
           text("an image has ", sizes[d], " pixels in dimension ", d, ", and Falx allows ",
                sycl::detail::max_image_extent, ". Split it, or use a buffer."));
    }
    layout.extent[d] = static_cast<int>(sizes[d]);
  }
  const std::size_t* slice_pitch = pitches != nullptr && dimensions == 3 ? pitches + 1 : nullptr;
  layout.row_pitch = checked_pitch("row", pitches, layout.extent[0], facts.pixel_bytes());
  layout.slice_pitch = checked_pitch("slice", slice_pitch, layout.extent[1], layout.row_pitch);
  checked_product(layout.extent[2], layout.slice_pitch);

  if (reinterpret_cast<std::uintptr_t>(host_data) % facts.channel_bytes != 0) {
    fail(errc::invalid, text("the data of an image of ", facts.name, " is at ", host_data,
                             ". Align it to ", facts.channel_bytes, " bytes."));
  }
  return layout;
}

std::size_t ImageLayout::used_bytes() const {
  if (std::ranges::contains(extent, 0)) return 0;
  return (extent[2] - 1) * slice_pitch + (extent[1] - 1) * row_pitch +
         extent[0] * facts_of(format).pixel_bytes();
}

void make_image_of(const BufferHandle& buffer, const ImageLayout& layout) {
  buffer.state()->contents()->image = std::make_unique<ImageLayout>(layout);
}

AccessorHandle access_image(const BufferHandle& image, CommandGroup* group, bool as_integers,
                            sycl::access_mode mode, sycl::image_target target,
                            const sycl::property_list& properties) {
  const ImageLayout& layout = *image.state()->contents()->image;
  if (const Format& format = facts_of(layout.format); format.has_integers != as_integers) {
    fail(errc::invalid,
         text("an image of ", format.name, " cannot be accessed as ",
              as_integers ? "integers. Use float4 or half4." : "floats. Use int4 or uint4."));
  }
  const sycl::target in_group =
      target == sycl::image_target::device ? sycl::target::device : sycl::target::host_task;
  return {image,
          group,
          pixels_of(layout),
          mode,
          group != nullptr ? in_group : sycl::target::host_buffer,
          properties};
}

}  // namespace falx
