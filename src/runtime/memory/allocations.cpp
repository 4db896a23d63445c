#include "runtime/memory/allocations.hpp"

#include "runtime/devices/device.hpp"

#include <array>

namespace falx {
namespace {

std::uintptr_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

const DeviceState* keeper(const Allocation& allocation) {
  const bool is_hosts =
      allocation.kind == sycl::usm::alloc::host || allocation.device->info().memory_is_host_memory;
  return is_hosts ? nullptr : allocation.device;
}

}  // namespace

void Allocations::add(const void* memory, Allocation allocation) {
  const std::lock_guard lock(mutex_);
  if (const DeviceState* device = keeper(allocation)) {
    if (first_keeper_ == nullptr) first_keeper_ = device;
    if (first_keeper_ != device) has_several_keepers_ = true;
  }
  by_address_.emplace(address_of(memory), std::move(allocation));
  ++changes_;
}

std::optional<Allocation> Allocations::remove(const void* memory) {
  const std::lock_guard lock(mutex_);
  auto node = by_address_.extract(address_of(memory));
  ++changes_;
  return node ? std::optional(std::move(node.mapped())) : std::nullopt;
}

const Allocation* Allocations::find(const void* pointer) const {
  const auto next = by_address_.upper_bound(address_of(pointer));
  if (next == by_address_.begin()) return nullptr;
  const auto& [start, allocation] = *std::prev(next);
  return address_of(pointer) - start < allocation.bytes ? &allocation : nullptr;
}

std::optional<Allocation> Allocations::containing(const void* pointer,
                                                  const ContextState& context) {
  const std::lock_guard lock(mutex_);
  const Allocation* allocation = find(pointer);
  if (allocation == nullptr || allocation->context.get() != &context) return std::nullopt;
  return *allocation;
}

const DeviceState* Allocations::keeper_of(const void* pointer) {
  const std::lock_guard lock(mutex_);
  const Allocation* allocation = find(pointer);
  return allocation != nullptr ? keeper(*allocation) : nullptr;
}

bool Allocations::has_keepers_besides(const DeviceState& device) const {
  return has_several_keepers_ || (first_keeper_ != nullptr && first_keeper_ != &device);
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
