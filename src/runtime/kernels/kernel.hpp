// What sycl::kernel tells of a kernel that has an image.
#pragma once

#include <sycl/kernel.hpp>

#include "runtime/commands/kernel_registry.hpp"

namespace falx {

sycl::detail::KernelFacts facts_of(KernelRecord& record, DeviceState& device);
std::string attributes_of(const KernelImage& table);

}  // namespace falx
