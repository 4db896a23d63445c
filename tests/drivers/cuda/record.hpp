// What a test can ask of the stand-in for libcuda.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace falx::test {

struct CudaLaunch {
  int device;
  std::uint64_t threads;  ///< In all blocks.
  std::string ptx;
};

struct CudaRecord {
  std::vector<CudaLaunch> launches;  ///< The latest ones.
};

extern "C" [[gnu::visibility("default")]] CudaRecord* falx_test_cuda_record();

}  // namespace falx::test
