#pragma once

#include "describe.hpp"

#include <sycl/sycl.hpp>

/// The same kernel in every file.
inline const falx::KernelDescriptor* inline_kernel() {
  return &describe([] {});
}

/// part.cpp is compiled once for each value of PART, and defines one of these.
template <int Part>
const falx::KernelDescriptor* run_part(sycl::queue& queue, int* result);
