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
  Extent extent_around(std::uintptr_t address);
  /// Counts additions and removals.
  std::uint64_t changes() const { return changes_; }

private:
  std::mutex mutex_;
  std::map<std::uintptr_t, Allocation> by_address_;
  std::atomic<std::uint64_t> changes_ = 0;
};

Allocations& allocations();

}  // namespace falx
