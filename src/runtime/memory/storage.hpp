// The memory of a buffer: one copy on the host, and one on each device that cannot use that.
#pragma once

#include "runtime/devices/device.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace falx {

/// Where a copy lies: on a device, or for null on the host.
using Place = const DeviceState*;

class Storage {
public:
  struct Location {
    Place place;
    std::byte* address;
  };

  Storage(std::size_t bytes, std::size_t alignment) : bytes_(bytes), alignment_(alignment) {}

  std::size_t bytes() const { return bytes_; }

  /// Makes `memory` the host's copy. It must come before any call of locate.
  void use_host_memory(std::shared_ptr<void> memory) { host_ = std::move(memory); }
  /// Moves the host's copy to the runtime's own memory, unless its address was given out.
  void leave_host_memory();

  /// The copy that `user`, a device or the host, works on. The first call allocates it.
  Location locate(Place user);
  Extent extent(Place user);
  /// The device that last called locate, if any has.
  Place last_device() const { return last_device_; }

private:
  bool shares_host_copy(const DeviceState& device);
  std::shared_ptr<void> allocate_on_host() const;

  const std::size_t bytes_;
  const std::size_t alignment_;

  std::mutex mutex_;
  std::shared_ptr<void> host_;
  Place host_allocator_ = nullptr;  ///< The device that `host_` is from, if it is from one.
  bool located_ = false;
  std::atomic<Place> last_device_ = nullptr;
  std::vector<std::pair<Place, std::shared_ptr<void>>> on_devices_;
};

}  // namespace falx
