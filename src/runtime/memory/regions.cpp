#include "runtime/memory/regions.hpp"

#include "runtime/error.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace falx {
namespace {

std::size_t offset_of(const Region& region, std::size_t plane, std::size_t row,
                      std::size_t column) {
  return ((plane * region.array[1] + row) * region.array[2] + column) * region.element_bytes;
}

}  // namespace

std::size_t byte_size(const Region& region) {
  if (std::ranges::contains(region.extent, 0)) return 0;
  std::size_t bytes = region.element_bytes;
  for (const std::size_t length : region.extent) {
    if (__builtin_mul_overflow(bytes, length, &bytes)) return SIZE_MAX;
  }
  return bytes;
}

std::size_t byte_offset(const Region& region) {
  return offset_of(region, region.offset[0], region.offset[1], region.offset[2]);
}

bool is_within_array(const Region& region) {
  for (int d = 0; d < 3; ++d) {
    if (region.extent[d] > region.array[d]) return false;
    if (region.offset[d] > region.array[d] - region.extent[d]) return false;
  }
  return true;
}

bool is_whole_array(const Region& region) {
  return std::ranges::equal(region.extent, region.array);
}

bool is_contiguous(const Region& region) {
  const std::size_t bytes = byte_size(region);
  const auto& extent = region.extent;
  return bytes == 0 || bytes == offset_of(region, extent[0] - 1, extent[1] - 1, extent[2]);
}

std::vector<ByteRange> runs_of(const Region& region) {
  if (byte_size(region) == 0) return {};
  if (is_contiguous(region)) return {{0, byte_size(region)}};

  std::vector<ByteRange> runs;
  for (std::size_t plane = 0; plane < region.extent[0]; ++plane) {
    for (std::size_t row = 0; row < region.extent[1]; ++row) {
      const std::size_t begin = offset_of(region, plane, row, 0);
      if (runs.empty() || runs.back().end != begin) runs.push_back({begin, begin});
      runs.back().end += region.extent[2] * region.element_bytes;
    }
  }
  return runs;
}

std::string describe(const Region& region) {
  const auto braced = [&](std::span<const std::size_t> values) {
    return text("{", join(values.last(region.dimensions), ", "), "}");
  };
  return text("range ", braced(region.extent), " at offset ", braced(region.offset),
              " in a buffer of range ", braced(region.array));
}

}  // namespace falx
