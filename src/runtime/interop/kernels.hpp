// What kernels and bundles need for those of the driver's own.
#pragma once

#include "runtime/interop/common.hpp"
#include "runtime/kernels/bundle.hpp"

namespace falx::native {

/// Compiles and links a bundle's programs as far as `state`.
void advance_programs(BundleContents& contents, sycl::bundle_state state);

}  // namespace falx::native
