#pragma once

#include "api.hpp"
#include "runtime/backend.hpp"

namespace falx::cuda {

/// What decides a kernel's code, beside the launch.
struct Gpu {
  int id;
  std::uint32_t architecture;  ///< 90 is compute capability 9.0.
  std::uint32_t driver;        ///< 13000 is CUDA 13.0.
  std::size_t threads_per_multiprocessor;
  std::size_t shared_bytes_per_multiprocessor;
  std::size_t shared_bytes_per_block;
};

Gpu read_gpu(int ordinal, std::uint32_t driver);
backend::DeviceInfo read_device_info(const Gpu& gpu);

}  // namespace falx::cuda
