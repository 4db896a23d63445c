// Copies and fills whose memory the queue's device cannot reach.
#pragma once

#include "runtime/devices/device.hpp"
#include "runtime/scheduling/work.hpp"

namespace falx {

bool needs_relay(std::span<const Operation> operations, const DeviceState& device);

/// Has the devices that keep the memory do it, through the host if need be, and waits. Memory that
/// is not USM is that of `buffers`, the device that a command's accessors are on, or the host's.
void relay(const Operation& operation, const DeviceState* buffers);

}  // namespace falx
