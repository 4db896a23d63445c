#pragma once

#include <sycl/device_info.hpp>

#include "runtime/backend.hpp"

namespace falx {

struct PlatformState;

/// SYCL's answers about a device, from what its backend says and from FALX_DEVICE_TYPE.
sycl::detail::DeviceFacts facts_of(const backend::DeviceInfo& info, const PlatformState& platform);

}  // namespace falx
