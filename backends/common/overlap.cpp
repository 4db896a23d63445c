#include "overlap.hpp"

#include <cstring>

namespace falx::common {
namespace {

/// A buffer can lie in the program's own memory, and so in a USM allocation or another buffer.
Extent reach_of(const codegen::Capture& pointer, const backend::Launch& launch) {
  std::uintptr_t address = 0;
  std::memcpy(&address, &launch.closure[pointer.offset], sizeof address);
  Extent reach = usm_extent(address);
  for (const Extent& buffer : launch.buffers)
    if (buffer.admits(address)) reach = reach.joined(buffer);
  return reach;
}

}  // namespace

AllocationNumbers number_allocations(const codegen::Captures& candidates,
                                     const backend::Launch& launch) {
  std::array<Extent, codegen::max_constants> all;
  std::size_t used = 0;
  for (; used < all.size() && candidates[used].size != 0; ++used)
    if (candidates[used].is_pointer) all[used] = reach_of(candidates[used], launch);
  const std::span reaches{all.data(), used};

  AllocationNumbers numbers{};
  for (std::size_t index = 0; index < reaches.size(); ++index) {
    const Extent& own = reaches[index];
    const auto shares_a_part = [&](const Extent& other) {
      return other != own && other.overlaps(own);
    };
    if (!own.empty() && std::ranges::none_of(reaches, shares_a_part))
      numbers[index] = std::ranges::find(reaches, own) - reaches.begin() + 1;
  }
  return numbers;
}

}  // namespace falx::common
