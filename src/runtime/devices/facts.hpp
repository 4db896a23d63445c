#pragma once

#include <sycl/device_info.hpp>

#include "runtime/backend.hpp"

namespace falx {

struct PlatformState;

/// SYCL's answers about a device, from what its backend says and from FALX_DEVICE_TYPE.
sycl::detail::DeviceFacts facts_of(const backend::DeviceInfo& info, const PlatformState& platform);

/// A device is divided only along its memory, as its hardware is.
void add_partitions(sycl::detail::DeviceFacts& facts, std::size_t sub_devices, bool is_sub_device);

/// Like the device that it describes, the list is never destroyed.
template <typename T>
sycl::detail::List<T> lasting(std::vector<T> values) {
  if (values.empty()) return {};
  T* first = new T[values.size()];
  const T* last = std::ranges::move(values, first).out;
  return {first, last, last};
}

}  // namespace falx
