// Platforms and devices. They are made once, when their backend is loaded, and never destroyed.
#pragma once

#include <sycl/platform.hpp>

#include "runtime/backend.hpp"

#include <deque>
#include <list>
#include <memory>
#include <mutex>
#include <string_view>

namespace falx {

struct ContextState;

/// Sub-buffers start at multiples of this, and so does all memory that the runtime allocates for
/// buffers. It is the size of the largest SYCL type.
inline constexpr std::size_t base_alignment = 128;

class DeviceState {
public:
  DeviceState(PlatformState& platform, std::unique_ptr<backend::Device> driver,
              DeviceState* parent = nullptr);
  /// A twin of `root` in a context that the user made with the driver. Users see only `root`.
  DeviceState(DeviceState& root, std::unique_ptr<backend::Device> driver);

  DeviceState& root() const { return *root_; }
  /// Null unless it is a sub-device.
  DeviceState* parent() const { return parent_; }
  std::list<DeviceState>& sub_devices() { return sub_devices_; }
  PlatformState& platform() const { return platform_; }
  backend::Device& driver() const { return *driver_; }
  const backend::DeviceInfo& info() const { return info_; }
  const sycl::detail::DeviceFacts& facts() const { return facts_; }

  bool has(sycl::aspect aspect) const;
  bool is_of_type(sycl::info::device_type type) const;

  /// Null if the memory is not to be had.
  void* try_allocate(backend::MemoryKind kind, std::size_t bytes, std::size_t alignment) const;
  /// Device memory for the runtime's own use. `purpose` names it in the error.
  std::shared_ptr<void> allocate(std::size_t bytes, std::size_t alignment,
                                 std::string_view purpose) const;

  /// Whether its commands can copy to and from what `owner` has allocated.
  bool reaches(const DeviceState& owner) const;
  /// Copies on a stream that belongs to no queue, and waits.
  void copy_now(void* to, const void* from, std::size_t bytes) const;

private:
  DeviceState* root_ = this;
  DeviceState* parent_ = nullptr;
  PlatformState& platform_;
  std::unique_ptr<backend::Device> driver_;
  const backend::DeviceInfo& info_;
  std::list<DeviceState> sub_devices_;
  sycl::detail::DeviceFacts facts_;
  mutable std::mutex copying_;
  mutable std::unique_ptr<backend::Stream> copy_stream_;
};

struct PlatformState {
  PlatformState(sycl::backend owner, backend::Platform found);

  sycl::backend kind;
  sycl::detail::PlatformFacts facts;
  std::deque<DeviceState> devices;
  /// Has all the devices, and serves the queues that are made without a context.
  std::shared_ptr<ContextState> default_context;
};

FALX_API std::string_view spelling(sycl::backend kind);
FALX_API std::string_view spelling(sycl::aspect aspect);
FALX_API std::string_view spelling(sycl::info::device_type type);

}  // namespace falx
