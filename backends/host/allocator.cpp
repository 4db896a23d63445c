#include "allocator.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

extern "C" [[gnu::weak, gnu::visibility("default")]] void __asan_init();

namespace falx::host {
namespace {

constexpr std::size_t least_alignment = 128;
constexpr std::size_t large_bytes = 64 << 10;
constexpr std::size_t huge_page_bytes = 2 << 20;

// Arrays that all start on a page boundary compete for the same cache sets. Each starts a step
// later than the one before: a page, for the outer caches, and an odd part of one, for the first.
constexpr std::size_t stagger_step = 4096 + 9 * least_alignment;
constexpr std::size_t stagger_count = 16;

constexpr std::size_t max_pool_blocks = 128;
constexpr std::size_t max_pool_bytes = std::size_t{1} << 30;
/// What stays pooled when a request needs fresh pages, so that the pool adds little to the peak.
constexpr std::size_t pool_bytes_while_growing = 32 << 20;

/// AddressSanitizer knows the bounds only of what the C library has allocated.
bool is_for_c_library(std::size_t bytes) { return bytes < large_bytes || __asan_init != nullptr; }

}  // namespace

Allocator::Allocator(std::size_t memory_bytes) : memory_bytes_(memory_bytes) {}

void* Allocator::allocate(std::size_t bytes, std::size_t alignment) {
  if (bytes > memory_bytes_ || alignment > memory_bytes_) return nullptr;
  alignment = std::max(alignment, least_alignment);
  if (is_for_c_library(bytes)) {
    void* memory = nullptr;
    return posix_memalign(&memory, alignment, bytes) == 0 ? memory : nullptr;
  }

  const std::scoped_lock lock{mutex_};
  Block block = reuse(bytes, alignment);
  if (!block.pages) {
    shrink_pool(pool_bytes_while_growing);
    block = create(bytes, alignment);
  }
  if (!block.pages) {
    shrink_pool(0);
    block = create(bytes, alignment);
  }
  if (!block.pages) return nullptr;
  void* memory = block.start();
  live_.emplace(memory, std::move(block));
  return memory;
}

void Allocator::deallocate(void* memory, std::size_t bytes) {
  if (is_for_c_library(bytes)) return std::free(memory);

  const std::scoped_lock lock{mutex_};
  Block block = std::move(live_.extract(memory).mapped());
  const std::size_t limit = std::min(max_pool_bytes, memory_bytes_ / 8);
  if (block.capacity() > limit) return;
  pool_bytes_ += block.capacity();
  pool_.push_back(std::move(block));
  shrink_pool(limit);
}

Allocator::Block Allocator::reuse(std::size_t bytes, std::size_t alignment) {
  // The newest is the likeliest to be in the cache.
  const auto found = std::find_if(pool_.rbegin(), pool_.rend(), [&](const Block& block) {
    return block.capacity() >= bytes && block.capacity() <= bytes + bytes / 4 &&
           reinterpret_cast<std::uintptr_t>(block.start()) % alignment == 0;
  });
  if (found == pool_.rend()) return {};
  Block block = std::move(*found);
  pool_.erase(std::next(found).base());
  pool_bytes_ -= block.capacity();
  return block;
}

Allocator::Block Allocator::create(std::size_t bytes, std::size_t alignment) {
  const std::size_t offset = created_++ % stagger_count * stagger_step / alignment * alignment;
  const bool huge = bytes >= huge_page_bytes;
  Mapping pages = try_map_pages(offset + bytes, std::max(alignment, huge ? huge_page_bytes : 1));
  if (pages && huge) madvise(pages.get(), size_of(pages), MADV_HUGEPAGE);
  return {std::move(pages), offset};
}

void Allocator::shrink_pool(std::size_t to_bytes) {
  while (pool_bytes_ > to_bytes || pool_.size() > max_pool_blocks) {
    pool_bytes_ -= pool_.front().capacity();
    pool_.erase(pool_.begin());
  }
}

}  // namespace falx::host
