// Which kernels a device can run.
#pragma once

#include <falx/kernel_descriptor.hpp>

#include "runtime/devices/device.hpp"

#include <optional>

namespace falx {

/// The optional feature that the kernel needs and the device lacks, with the remedy.
std::optional<std::string> find_incompatibility(const KernelImage& image,
                                                const DeviceState& device);

bool runs_spirv(const DeviceState& device);

bool is_compatible(const KernelDescriptor& kernel, const DeviceState& device);

}  // namespace falx
