// printf for kernels.
#pragma once

#include <falx/print_log.hpp>
#include <sycl/half.hpp>

#include <cstdio>

namespace sycl::ext::oneapi::experimental {

/// In a kernel the text appears before the command completes, and the result is 0.
template <typename... Args>
int printf(const char* format, Args... args) {
  if (__falx_is_outlined()) {
    ::falx::PrintCall call(format);
    (call.add(args), ...);
    ::falx::PrintCall::finish();
    return 0;
  }
  // The last argument only keeps compilers from warning of a format with none.
  return std::printf(format, static_cast<detail::Computed<Args>>(args)..., 0);
}

}  // namespace sycl::ext::oneapi::experimental
