// printf for kernels.
#pragma once

#include <falx/print_log.hpp>
#include <sycl/half.hpp>

#include <cstdio>

namespace sycl::ext::oneapi::experimental {

/// The text appears before the command completes.
template <typename... Args>
int printf(const char* format, Args... args) {
  // GCC must see that this is dead, or it warns of the stores around the log.
  if (::falx::has_plugin && __falx_is_outlined()) {
    ::falx::PrintCall call(format);
    (call.add(args), ...);
    ::falx::PrintCall::finish();
    return 0;
  }
  // The last argument only keeps compilers from warning of a format with none.
  const int length = std::printf(format, static_cast<detail::Computed<Args>>(args)..., 0);
  std::fflush(stdout);
  return length;
}

}  // namespace sycl::ext::oneapi::experimental
