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
  const std::span<const T> all = *new std::vector<T>(std::move(values));
  return {all.data(), all.data() + all.size(), all.data() + all.size()};
}

}  // namespace falx
