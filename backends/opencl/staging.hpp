#pragma once

#include "memory_model.hpp"

namespace falx::opencl {

/// Host memory that the device reads or writes during one command: a large closure, a trap flag
/// or a fill's pattern. Blocks are reused, since a driver's allocations are slow. Not thread-safe.
class StagingPool {
public:
  struct GiveBack {
    StagingPool* pool;
    unsigned size_class;
    void operator()(std::byte* block) const { pool->unused_[size_class].push_back(block); }
  };
  using Block = std::unique_ptr<std::byte, GiveBack>;

  explicit StagingPool(MemoryModel& memory) : memory_{memory} {}
  StagingPool(const StagingPool&) = delete;
  StagingPool& operator=(const StagingPool&) = delete;
  ~StagingPool();

  /// A block is aligned to its size, up to a page.
  Block copy_of(std::span<const std::byte> data);

private:
  MemoryModel& memory_;
  std::array<std::vector<std::byte*>, 64> unused_;  ///< By the logarithm of their size.
  std::vector<void*> slabs_;
};

}  // namespace falx::opencl
