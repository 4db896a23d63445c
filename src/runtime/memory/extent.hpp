#pragma once

#include <falx/api.hpp>

#include <algorithm>
#include <cstdint>

namespace falx {

/// The addresses of an allocation or a buffer.
struct Extent {
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;

  bool empty() const { return begin == end; }
  /// A pointer may stand at the end of its array.
  bool admits(std::uintptr_t address) const { return begin <= address && address <= end; }
  bool overlaps(const Extent& other) const { return begin < other.end && other.begin < end; }

  Extent joined(const Extent& other) const {
    return empty() ? other : Extent{std::min(begin, other.begin), std::max(end, other.end)};
  }

  bool operator==(const Extent&) const = default;
};

/// Covers the USM allocations that admit this address; empty if none does. While nothing is
/// allocated or freed, asking again for a recent address takes no lock.
FALX_API Extent usm_extent(std::uintptr_t address);

}  // namespace falx
