#include "memory_pool.hpp"

#include "runtime/rounding.hpp"

#include <algorithm>
#include <utility>

namespace falx::common {
namespace {

constexpr std::size_t unit = 128;
constexpr std::size_t smallest_slab = std::size_t{2} << 20;
constexpr std::size_t quick_step = std::size_t{64} << 20;
constexpr std::size_t largest_spare = std::size_t{64} << 20;

}  // namespace

// A driver may move a shared allocation as a whole, so those slabs stay small.
MemoryPool::MemoryPool(backend::MemoryKind kind, std::function<Slab(std::size_t)> source)
    : largest_step_{kind == backend::MemoryKind::shared ? smallest_slab : std::size_t{1} << 30},
      source_{std::move(source)} {}

void* MemoryPool::allocate(std::size_t bytes, std::size_t alignment) {
  bytes = round_up(bytes, unit);
  const std::size_t room = bytes + std::max(alignment, unit) - unit;
  const std::lock_guard lock{mutex_};
  const auto best_fit = [&] { return free_by_size_.lower_bound({room, nullptr}); };
  if (best_fit() == free_by_size_.end() && !grow(room)) return nullptr;

  auto block = blocks_.find(best_fit()->second);
  if (block->first == spare_) spare_ = nullptr;
  set_free(block, false);
  const auto address = reinterpret_cast<std::uintptr_t>(block->first);
  if (const std::size_t padding = round_up(address, alignment) - address) {
    const auto front = std::exchange(block, split(block, padding));
    set_free(front, true);
  }
  if (block->second.bytes > bytes) set_free(split(block, bytes), true);
  return block->first;
}

void MemoryPool::deallocate(void* memory) {
  const std::lock_guard lock{mutex_};
  auto block = blocks_.find(memory);
  const auto is_neighbour = [&, slab = block->second.slab](Blocks::iterator other) {
    return other != blocks_.end() && other->second.slab == slab;
  };
  if (const auto next = std::next(block); is_neighbour(next) && next->second.is_free) {
    set_free(next, false);
    absorb_next(block);
  }
  if (block->first != block->second.slab && std::prev(block)->second.is_free) {
    set_free(--block, false);
    absorb_next(block);
  }
  set_free(block, true);

  const bool is_empty = block->first == block->second.slab && !is_neighbour(std::next(block));
  if (!is_empty || block->first == slabs_->all.front().get()) return;
  release_spare();
  spare_ = block->first;
  if (block->second.bytes > largest_spare) release_spare();
}

Slab MemoryPool::slab_of(const void* memory) const {
  const std::lock_guard lock{mutex_};
  const auto next = blocks_.upper_bound(memory);
  if (next == blocks_.begin()) return nullptr;
  const auto& [start, block] = *std::prev(next);
  if (!std::less<>{}(memory, start + block.bytes)) return nullptr;
  return *std::ranges::find(slabs_->all, block.slab, &Slab::get);
}

std::shared_ptr<const Slabs> MemoryPool::slabs() const {
  const std::lock_guard lock{mutex_};
  return slabs_;
}

/// Slabs grow with the pool, so that their number grows with the logarithm of its size.
bool MemoryPool::grow(std::size_t bytes) {
  // The first is never released, so it must be small.
  if (slabs_->all.empty() && (!add_slab(smallest_slab) || bytes <= smallest_slab))
    return !slabs_->all.empty();
  release_spare();
  // Each slab adds to a launch's cost, so a small pool grows fast.
  const std::size_t wanted = std::max(reserved_ / 4, std::min(reserved_ * 8, quick_step));
  const std::size_t step = std::clamp(round_up(wanted, unit), smallest_slab, largest_step_);
  // With only a few to a slab, its remainder would be much of it.
  return (bytes <= step / 4 && add_slab(step)) || add_slab(bytes);
}

bool MemoryPool::add_slab(std::size_t bytes) {
  Slab slab = source_(bytes);
  if (!slab) return false;
  reserved_ += bytes;
  set_free(blocks_.emplace(slab.get(), Block{bytes, slab.get(), false}).first, true);
  auto more = std::make_shared<Slabs>(slabs_->version + 1, slabs_->all);
  more->all.push_back(std::move(slab));
  slabs_ = std::move(more);
  return true;
}

void MemoryPool::release_spare() {
  if (spare_ == nullptr) return;
  const auto block = blocks_.find(std::exchange(spare_, nullptr));
  auto fewer = std::make_shared<Slabs>(slabs_->version + 1, slabs_->all);
  std::erase_if(fewer->all, [&](const Slab& slab) { return slab.get() == block->first; });
  reserved_ -= block->second.bytes;
  set_free(block, false);
  blocks_.erase(block);
  slabs_ = std::move(fewer);
}

MemoryPool::Blocks::iterator MemoryPool::split(Blocks::iterator block, std::size_t bytes) {
  const Block rest{block->second.bytes - bytes, block->second.slab, false};
  block->second.bytes = bytes;
  return blocks_.emplace_hint(std::next(block), block->first + bytes, rest);
}

void MemoryPool::set_free(Blocks::iterator block, bool is_free) {
  block->second.is_free = is_free;
  if (is_free)
    free_by_size_.emplace(block->second.bytes, block->first);
  else
    free_by_size_.erase({block->second.bytes, block->first});
}

void MemoryPool::absorb_next(Blocks::iterator block) {
  block->second.bytes += std::next(block)->second.bytes;
  blocks_.erase(std::next(block));
}

}  // namespace falx::common
