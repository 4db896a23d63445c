// The part of CUDA's driver interface that Falx uses, so that building it needs no toolkit. The
// functions have the names that the driver exports.
#pragma once

#include <sycl/backend/cuda_handles.hpp>

#include <cstddef>
#include <cstdint>

struct CUfunc_st;
struct CUmod_st;

namespace falx::cuda {

using Address = unsigned long long;
using Result = int;

namespace result {
inline constexpr Result success = 0;
inline constexpr Result invalid_value = 1;
inline constexpr Result out_of_memory = 2;
inline constexpr Result no_device = 100;
inline constexpr Result not_ready = 600;
inline constexpr Result illegal_address = 700;
inline constexpr Result launch_timeout = 702;
inline constexpr Result misaligned_address = 716;
inline constexpr Result system_driver_mismatch = 803;
}  // namespace result

enum class Attribute : int {
  clock_khz = 13,
  multiprocessors = 16,
  error_correction = 32,
  l2_bytes = 38,
  threads_per_multiprocessor = 39,
  major = 75,
  minor = 76,
  shared_bytes_per_multiprocessor = 81,
  managed_memory = 83,
  host_native_atomics = 86,
  pageable_memory_access = 88,
  concurrent_managed_access = 89,
  shared_bytes_per_block = 97,
};

enum class JitOption : int { error_log = 5, error_log_bytes = 6 };
inline constexpr int dynamic_shared_bytes_attribute = 8;
inline constexpr unsigned attach_globally = 1;
inline constexpr unsigned portable_and_mapped = 3;
inline constexpr unsigned non_blocking = 1;
inline constexpr unsigned without_timing = 2;

inline constexpr std::size_t max_grid_width = INT32_MAX;
inline constexpr std::size_t max_grid_height = 65535;
/// A kernel must ask for more.
inline constexpr std::size_t default_shared_bytes = std::size_t{48} << 10;

extern "C" {
Result cuCtxGetCurrent(CUctx_st** context);
Result cuCtxGetDevice(int* device);
Result cuCtxSetCurrent(CUctx_st* context);
Result cuDeviceGet(int* device, int ordinal);
Result cuDeviceGetAttribute(int* value, Attribute attribute, int device);
Result cuDeviceGetCount(int* count);
Result cuDeviceGetName(char* name, int bytes, int device);
Result cuDevicePrimaryCtxRetain(CUctx_st** context, int device);
Result cuDeviceTotalMem_v2(std::size_t* bytes, int device);
Result cuDriverGetVersion(int* version);
Result cuEventCreate(CUevent_st** event, unsigned flags);
Result cuEventDestroy_v2(CUevent_st* event);
Result cuEventElapsedTime(float* milliseconds, CUevent_st* start, CUevent_st* end);
Result cuEventRecord(CUevent_st* event, CUstream_st* stream);
Result cuEventSynchronize(CUevent_st* event);
Result cuFuncSetAttribute(CUfunc_st* function, int attribute, int value);
Result cuGetErrorName(Result result, const char** name);
Result cuInit(unsigned flags);
Result cuLaunchKernel(CUfunc_st* function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                      unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                      CUstream_st* stream, void** parameters, void** extra);
Result cuMemAllocManaged(Address* memory, std::size_t bytes, unsigned flags);
Result cuMemAlloc_v2(Address* memory, std::size_t bytes);
Result cuMemFreeHost(void* memory);
Result cuMemFree_v2(Address memory);
Result cuMemHostAlloc(void** memory, std::size_t bytes, unsigned flags);
Result cuMemPrefetchAsync(Address memory, std::size_t bytes, int device, CUstream_st* stream);
Result cuMemcpyAsync(Address to, Address from, std::size_t bytes, CUstream_st* stream);
Result cuMemsetD16Async(Address to, std::uint16_t value, std::size_t count, CUstream_st* stream);
Result cuMemsetD32Async(Address to, std::uint32_t value, std::size_t count, CUstream_st* stream);
Result cuMemsetD8Async(Address to, std::uint8_t value, std::size_t count, CUstream_st* stream);
Result cuModuleGetFunction(CUfunc_st** function, CUmod_st* module, const char* name);
Result cuModuleLoadDataEx(CUmod_st** module, const void* ptx, unsigned count, JitOption* options,
                          void** values);
Result cuStreamCreate(CUstream_st** stream, unsigned flags);
Result cuStreamDestroy_v2(CUstream_st* stream);
Result cuStreamGetCtx(CUstream_st* stream, CUctx_st** context);
Result cuStreamQuery(CUstream_st* stream);
Result cuStreamSynchronize(CUstream_st* stream);
Result cuStreamWriteValue64_v2(CUstream_st* stream, Address to, std::uint64_t value,
                               unsigned flags);
}

}  // namespace falx::cuda
