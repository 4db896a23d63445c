#pragma once

#include "../allocator.hpp"
#include "runtime/memory/extent.hpp"

#include <deque>
#include <map>
#include <optional>

namespace falx::host {

/// The device's memory under FALX_DEBUG. It leaves a gap around each allocation, and does not reuse
/// a freed one for a while, so that a stray address leads back to the allocation that was meant.
class GuardedMemory {
public:
  struct Block {
    Extent extent;
    std::size_t gap;
    bool is_freed = false;
  };

  static GuardedMemory& get();

  void* allocate(Allocator& from, std::size_t bytes, std::size_t alignment);
  void deallocate(Allocator& from, void* memory);

  /// The allocation that `address` is in, or whose gaps it is in.
  std::optional<Block> block_near(std::uintptr_t address);

  // Held across fork.
  void lock() { mutex_.lock(); }
  void unlock() { mutex_.unlock(); }

private:
  using Blocks = std::map<std::byte*, Block>;  ///< By the start of the first gap.

  std::mutex mutex_;
  Blocks blocks_;
  std::deque<Blocks::iterator> freed_;  ///< Oldest first.
  std::size_t freed_bytes_ = 0;
};

}  // namespace falx::host
