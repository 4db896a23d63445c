// Kernel bundles from OpenCL C and SPIR-V.
#pragma once

#include "runtime/kernels/bundle.hpp"

namespace falx {

/// For sycl::link: offers the bundle's OpenCL C to its SYCL kernels, and makes its own kernels.
void link_sources(BundleContents& contents);

}  // namespace falx
