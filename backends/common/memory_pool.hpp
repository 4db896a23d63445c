#pragma once

#include "runtime/backend.hpp"

#include <functional>
#include <map>
#include <mutex>
#include <set>

namespace falx::common {

/// One allocation of a driver, aligned to 128 bytes at least. Its last owner frees it.
using Slab = std::shared_ptr<std::byte>;

struct Slabs {
  std::uint64_t version = 0;  ///< Of the pool, which has this one only until it changes.
  std::vector<Slab> all;
};

/// Cuts allocations from a few slabs. A driver's own are slow to make, and a launch costs more
/// with each one. Any thread may call it.
class MemoryPool {
public:
  /// `source` gives null if the memory is not to be had.
  MemoryPool(backend::MemoryKind kind, std::function<Slab(std::size_t)> source);

  /// Null when the memory is not to be had.
  void* allocate(std::size_t bytes, std::size_t alignment);
  void deallocate(void* memory);

  /// Null if `memory` is not the pool's.
  Slab slab_of(const void* memory) const;
  /// A pool that has had a slab never has none.
  std::shared_ptr<const Slabs> slabs() const;

private:
  struct Block {
    std::size_t bytes;
    std::byte* slab;
    bool is_free;
  };
  using Blocks = std::map<std::byte*, Block, std::less<>>;

  bool grow(std::size_t bytes);
  bool add_slab(std::size_t bytes);
  void release_spare();
  /// Makes the first `bytes` of a block one block and the rest another, which it returns.
  Blocks::iterator split(Blocks::iterator block, std::size_t bytes);
  void set_free(Blocks::iterator block, bool is_free);
  void absorb_next(Blocks::iterator block);

  const std::size_t largest_step_;
  const std::function<Slab(std::size_t)> source_;

  mutable std::mutex mutex_;
  std::shared_ptr<const Slabs> slabs_ = std::make_shared<Slabs>();
  std::size_t reserved_ = 0;
  Blocks blocks_;
  std::set<std::pair<std::size_t, std::byte*>> free_by_size_;
  std::byte* spare_ = nullptr;  ///< An empty slab that is kept for the next allocation.
};

}  // namespace falx::common
