#include "guarded_memory.hpp"

namespace falx::host {
namespace {

constexpr std::size_t least_gap = 512;
constexpr std::size_t most_freed_bytes = 256 << 20;

std::size_t bytes_with_gaps(const GuardedMemory::Block& block) {
  return block.extent.end - block.extent.begin + 2 * block.gap;
}

}  // namespace

GuardedMemory& GuardedMemory::get() {
  static auto* memory = new GuardedMemory;  // Outlives static objects that free memory.
  return *memory;
}

void* GuardedMemory::allocate(Allocator& from, std::size_t bytes, std::size_t alignment) {
  const std::size_t gap = std::max(alignment, least_gap);
  if (bytes > PTRDIFF_MAX / 4 || gap > PTRDIFF_MAX / 4) return nullptr;
  auto* start = static_cast<std::byte*>(from.allocate(bytes + 2 * gap, alignment));
  if (start == nullptr) return nullptr;
  const auto begin = reinterpret_cast<std::uintptr_t>(start + gap);
  const std::scoped_lock lock{mutex_};
  blocks_.emplace(start, Block{{begin, begin + bytes}, gap});
  return start + gap;
}

void GuardedMemory::deallocate(Allocator& from, void* memory) {
  const std::scoped_lock lock{mutex_};
  const auto block = std::prev(blocks_.upper_bound(static_cast<std::byte*>(memory)));
  block->second.is_freed = true;
  freed_.push_back(block);
  freed_bytes_ += bytes_with_gaps(block->second);
  while (freed_bytes_ > most_freed_bytes && freed_.size() > 1) {
    const auto oldest = blocks_.extract(freed_.front());
    freed_.pop_front();
    freed_bytes_ -= bytes_with_gaps(oldest.mapped());
    from.deallocate(oldest.key(), bytes_with_gaps(oldest.mapped()));
  }
}

std::optional<GuardedMemory::Block> GuardedMemory::block_near(std::uintptr_t address) {
  const std::scoped_lock lock{mutex_};
  const auto next = blocks_.upper_bound(
      reinterpret_cast<std::byte*>(address));  // NOLINT(performance-no-int-to-ptr)
  if (next == blocks_.begin()) return std::nullopt;
  const Block& block = std::prev(next)->second;
  return address < block.extent.end + block.gap ? std::optional{block} : std::nullopt;
}

}  // namespace falx::host
