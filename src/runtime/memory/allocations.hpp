#pragma once

#include <sycl/usm.hpp>

#include "runtime/devices/context.hpp"
#include "runtime/memory/extent.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

namespace falx {

struct Allocation {
  std::size_t bytes;
  sycl::usm::alloc kind;
  DeviceState* device;
  std::shared_ptr<ContextState> context;
};

/// Every live USM allocation, by its address.
class Allocations {
public:
  void add(const void* memory, Allocation allocation);
  std::optional<Allocation> remove(const void* memory);

  std::optional<Allocation> containing(const void* pointer, const ContextState& context);
  /// The device that must move the memory at `pointer`; null if it is the host's.
  const DeviceState* keeper_of(const void* pointer);
  /// False if no other device has ever kept memory, which takes no lock.
  bool has_keepers_besides(const DeviceState& device) const;
  Extent extent_around(std::uintptr_t address);
  /// Counts additions and removals.
  std::uint64_t changes() const { return changes_; }

private:
  const Allocation* find(const void* pointer) const;

  std::mutex mutex_;
  std::map<std::uintptr_t, Allocation> by_address_;
  std::atomic<std::uint64_t> changes_ = 0;
  std::atomic<const DeviceState*> first_keeper_ = nullptr;
  std::atomic<bool> has_several_keepers_ = false;
};

Allocations& allocations();

}  // namespace falx
