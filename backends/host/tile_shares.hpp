#pragma once

#include "command.hpp"

#include <vector>

namespace falx::host {

struct TileRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;

  bool empty() const { return first >= last; }
};

/// Deals out the tiles of one command. Each seat of the pool has a contiguous share, the same at
/// every launch of that size, so its thread finds the data in its own cache and NUMA node. A thread
/// that has used up its share goes on to its neighbours'.
class TileShares {
public:
  explicit TileShares(unsigned seats) : shares_(seats) {}

  /// No thread may be taking tiles meanwhile.
  void deal(const Work& work, std::uint64_t first_tile);

  unsigned count() const { return count_; }

  /// The next tiles of a share. Ranges shrink as it runs out, so that threads finish together.
  TileRange take(unsigned share);

private:
  struct alignas(thread_spacing) Share {
    std::atomic<std::uint64_t> next = 0;
    std::uint64_t end = 0;
  };

  std::vector<Share> shares_;
  unsigned count_ = 0;
  std::uint64_t parts_ = 1;  ///< A range is this part of what is left of its share.
  std::uint64_t shortest_ = 1;
  std::uint64_t longest_ = 1;
};

}  // namespace falx::host
