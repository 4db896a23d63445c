#include "runtime/memory/device_variables.hpp"

#include "runtime/devices/device.hpp"

#include <atomic>
#include <cstring>

namespace falx {

std::uint64_t identity_of(const DeviceVariableHeader& variable) {
  static constinit std::atomic<std::uint64_t> last = print_log_identity;
  const std::atomic_ref identity(variable.identity);
  if (std::uint64_t none = 0; identity == none) identity.compare_exchange_strong(none, ++last);
  return identity;
}

std::byte* DeviceVariables::locate(const DeviceVariableHeader& variable, std::size_t bytes) {
  const std::uint64_t identity = identity_of(variable);
  const std::lock_guard lock(mutex_);
  std::shared_ptr<void>& copy = copies_[identity];
  if (!copy) {
    auto fresh = device_.allocate(bytes, base_alignment, "a device_global");
    // The host's copy of a kernel asks while it runs, and cannot wait for another command.
    if (device_.info().memory_is_host_memory)
      std::memcpy(fresh.get(), &variable, bytes);
    else
      device_.copy_now(fresh.get(), &variable, bytes);
    copy = std::move(fresh);
  }
  return static_cast<std::byte*>(copy.get());
}

}  // namespace falx
