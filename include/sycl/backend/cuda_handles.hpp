// CUDA's handles, named without its headers.
#pragma once

#include <cstdint>

struct CUctx_st;
struct CUevent_st;
struct CUstream_st;

namespace sycl::detail {

/// A CUdevice is a number, and the runtime passes all handles as void*.
struct CudaDevice {
  CudaDevice(int device) : number(device) {}
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed.
  operator void*() const { return reinterpret_cast<void*>(static_cast<std::intptr_t>(number)); }

  int number;
};

}  // namespace sycl::detail
