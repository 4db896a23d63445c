// Sizes by axis, for checks and their messages.
#pragma once

#include "runtime/error.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace falx {

/// In the user's order, such as "64 x 32".
template <typename Sizes>
std::string spell(const Sizes& by_axis, std::size_t dimensions, const char* separator = " x ") {
  return join(std::vector(std::rend(by_axis) - dimensions, std::rend(by_axis)), separator);
}

/// SIZE_MAX if it overflows.
template <typename Sizes>
std::size_t product(const Sizes& sizes) {
  std::size_t items = 1;
  for (const std::size_t size : sizes) {
    if (__builtin_mul_overflow(items, std::max<std::size_t>(size, 1), &items)) return SIZE_MAX;
  }
  return items;
}

}  // namespace falx
