// Arithmetic on boxes of elements.
#pragma once

#include <falx/region.hpp>

#include <string>
#include <vector>

namespace falx {

struct ByteRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

/// The size of the box; SIZE_MAX if that overflows.
std::size_t byte_size(const Region& region);
/// From the start of the array to the first element of the box.
std::size_t byte_offset(const Region& region);

bool is_within_array(const Region& region);
bool is_whole_array(const Region& region);
bool is_contiguous(const Region& region);

/// The box as stretches of contiguous bytes, in order, counted from its first element.
std::vector<ByteRange> runs_of(const Region& region);

/// Such as "range {4, 8} at offset {0, 1} in a buffer of range {4, 8}".
std::string describe(const Region& region);

}  // namespace falx
