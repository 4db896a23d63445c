#pragma once

#include "mapping.hpp"

#include <mutex>
#include <unordered_map>
#include <vector>

namespace falx::host {

/// USM of every kind. Small allocations come from the C library. Large ones get pages of their
/// own, which are kept for reuse when freed, because touching fresh pages is slow.
class Allocator {
public:
  explicit Allocator(std::size_t memory_bytes);

  void* allocate(std::size_t bytes, std::size_t alignment);
  void deallocate(void* memory, std::size_t bytes);

  // Held across fork, so that the child finds the lists whole.
  void lock() { mutex_.lock(); }
  void unlock() { mutex_.unlock(); }

private:
  struct Block {
    Mapping pages;
    std::size_t offset = 0;

    std::byte* start() const { return pages.get() + offset; }
    std::size_t capacity() const { return size_of(pages) - offset; }
  };

  Block reuse(std::size_t bytes, std::size_t alignment);
  Block create(std::size_t bytes, std::size_t alignment);
  void shrink_pool(std::size_t to_bytes);

  const std::size_t memory_bytes_;
  std::mutex mutex_;
  std::unordered_map<void*, Block> live_;
  std::vector<Block> pool_;  ///< Oldest first.
  std::size_t pool_bytes_ = 0;
  std::size_t created_ = 0;
};

}  // namespace falx::host
