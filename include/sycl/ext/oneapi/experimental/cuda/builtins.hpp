// sycl_ext_oneapi_cuda_tex_cache_read. The CUDA backend finds read-only data by itself.
#pragma once

namespace sycl::ext::oneapi::experimental::cuda {

template <typename T>
T ldg(const T* ptr) {
  return *ptr;
}

}  // namespace sycl::ext::oneapi::experimental::cuda
