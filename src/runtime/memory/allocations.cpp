#include "runtime/memory/allocations.hpp"

#include <array>

namespace falx {
namespace {

std::uintptr_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

}  // namespace

void Allocations::add(const void* memory, Allocation allocation) {
  const std::lock_guard lock(mutex_);
  by_address_.emplace(address_of(memory), std::move(allocation));
  ++changes_;
}

std::optional<Allocation> Allocations::remove(const void* memory) {
  const std::lock_guard lock(mutex_);
  auto node = by_address_.extract(address_of(memory));
  ++changes_;
  return node ? std::optional(std::move(node.mapped())) : std::nullopt;
}

std::optional<Allocation> Allocations::containing(const void* pointer,
                                                  const ContextState& context) {
  const std::lock_guard lock(mutex_);
  const auto next = by_address_.upper_bound(address_of(pointer));
  if (next == by_address_.begin()) return std::nullopt;
  const auto& [start, allocation] = *std::prev(next);
  const bool inside = address_of(pointer) - start < allocation.bytes;
  if (!inside || allocation.context.get() != &context) return std::nullopt;
  return allocation;
}

Extent Allocations::extent_around(std::uintptr_t address) {
  const std::lock_guard lock(mutex_);
  Extent whole;
  // One allocation may end where the next begins.
  for (auto entry = by_address_.upper_bound(address); entry != by_address_.begin();) {
    const auto& [start, allocation] = *--entry;
    const Extent extent{start, start + allocation.bytes};
    if (!extent.admits(address)) break;
    whole = whole.joined(extent);
  }
  return whole;
}

Allocations& allocations() {
  static auto* all = new Allocations;  // Outlives static objects that free memory.
  return *all;
}

Extent usm_extent(std::uintptr_t address) {
  struct Answer {
    std::uintptr_t address = 0;
    std::uint64_t changes = 0;
    Extent extent;
  };
  static constinit thread_local std::array<Answer, 64> answers;
  static constinit thread_local std::size_t oldest = 0;

  const std::uint64_t changes = allocations().changes();
  auto* answer = std::ranges::find(answers, address, &Answer::address);
  if (answer == answers.end())
    answer = &answers[oldest++ % answers.size()];
  else if (answer->changes == changes)
    return answer->extent;
  *answer = {address, changes, allocations().extent_around(address)};
  return answer->extent;
}

}  // namespace falx
