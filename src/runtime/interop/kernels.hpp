// What kernels and bundles need for those of the driver's own.
#pragma once

#include "runtime/interop/common.hpp"
#include "runtime/kernels/bundle.hpp"

namespace falx::native {

/// Compiles and links a bundle's programs as far as `state`.
void advance_programs(BundleContents& contents, sycl::bundle_state state);

backend::NativeKernelFacts describe(const BundledKernel& kernel);
sycl::detail::KernelFacts facts_on(const DeviceState& device, const BundledKernel& kernel);

}  // namespace falx::native
