#include "runtime/memory/storage.hpp"

#include "runtime/error.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace falx {

std::shared_ptr<void> Storage::allocate_on_host() const {
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(alignment_, base_alignment), bytes_) != 0) {
    fail(sycl::errc::memory_allocation,
         text("cannot allocate ", bytes_,
              " bytes for a buffer on the host. Use less memory, or free some."));
  }
  return {memory, std::free};
}

void Storage::leave_host_memory() {
  const std::lock_guard lock(mutex_);
  if (located_ || bytes_ == 0) return;
  auto own = allocate_on_host();
  std::memcpy(own.get(), host_.get(), bytes_);
  host_ = std::move(own);
}

bool Storage::shares_host_copy(const DeviceState& device) {
  const backend::DeviceInfo& info = device.info();
  // A GPU that can use the host's memory is still much faster in its own.
  if (!info.memory_is_host_memory)
    return info.type == backend::DeviceType::cpu && info.system_allocations;
  if (!host_) {
    host_ = device.allocate(bytes_, alignment_, "a buffer");
    host_allocator_ = &device;
  }
  return info.system_allocations || host_allocator_ == &device;
}

Storage::Location Storage::locate(Place user) {
  if (bytes_ == 0) return {nullptr, nullptr};
  const std::lock_guard lock(mutex_);
  located_ = true;
  if (user != nullptr) last_device_.store(user, std::memory_order_relaxed);
  if (user == nullptr || shares_host_copy(*user)) {
    if (!host_) host_ = allocate_on_host();
    return {nullptr, static_cast<std::byte*>(host_.get())};
  }
  auto copy = std::ranges::find(on_devices_, user, [](const auto& entry) { return entry.first; });
  if (copy == on_devices_.end()) {
    copy = on_devices_.emplace(copy, user, user->allocate(bytes_, alignment_, "a buffer"));
  }
  return {user, static_cast<std::byte*>(copy->second.get())};
}

Extent Storage::extent(Place user) {
  const auto begin = reinterpret_cast<std::uintptr_t>(locate(user).address);
  return {begin, begin + bytes_};
}

}  // namespace falx
