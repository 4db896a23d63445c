#include "tile_shares.hpp"

#include <algorithm>

namespace falx::host {
namespace {

constexpr Nanoseconds shortest_range = 1us;  // Hides the cost of taking it.
constexpr Nanoseconds longest_range = 100us;
constexpr std::uint64_t least_ranges_per_thread = 4;
constexpr std::uint64_t ranges_per_thread_unmeasured = 32;

}  // namespace

void TileShares::deal(const Work& work, std::uint64_t first_tile) {
  const std::uint64_t tiles = work.tiles - first_tile;
  const std::uint64_t threads = shares_.size();

  // A group may wait for an earlier one, which must then have started: one share keeps that order.
  count_ = work.starts_in_order ? 1 : std::min(threads, tiles);
  parts_ = least_ranges_per_thread * (work.starts_in_order ? threads : 1);
  for (unsigned index = 0; index < count_; ++index) {
    shares_[index].next.store(first_tile, std::memory_order_relaxed);
    first_tile += tiles / count_ + (index < tiles % count_);
    shares_[index].end = first_tile;
  }

  const auto tiles_for = [&](std::uint64_t ranges_per_thread) {
    return std::max<std::uint64_t>(1, tiles / threads / ranges_per_thread);
  };
  if (!work.estimate) {
    shortest_ = 1;
    longest_ = tiles_for(ranges_per_thread_unmeasured);
    return;
  }
  const Nanoseconds per_tile = *work.estimate / work.tiles;
  const double most = tiles_for(least_ranges_per_thread);
  shortest_ = std::clamp(shortest_range / per_tile, 1.0, most);
  longest_ = std::clamp(longest_range / per_tile, 1.0, most);
}

TileRange TileShares::take(unsigned share) {
  auto& [next, end] = shares_[share];
  const std::uint64_t seen = next.load(std::memory_order_relaxed);
  if (seen >= end) return {};
  const std::uint64_t length = std::clamp((end - seen) / parts_, shortest_, longest_);
  const std::uint64_t first = next.fetch_add(length, std::memory_order_relaxed);
  return {first, std::min(first + length, end)};
}

}  // namespace falx::host
