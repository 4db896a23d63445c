// CUDA's functions, taken from the driver at run time, and the few idioms around them.
#pragma once

#include "common/loader.hpp"
#include "driver_api.hpp"

#include <memory>
#include <string_view>

namespace falx::cuda {

using Loaded = common::LoadedApi<struct Api>;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name.
#define FALX_CUDA_FUNCTION(name) decltype(&cuda::name) name = Loaded::find(#name)
struct Api {
  static constexpr char file[] = "libcuda.so.1";

  FALX_CUDA_FUNCTION(cuCtxGetCurrent);
  FALX_CUDA_FUNCTION(cuCtxGetDevice);
  FALX_CUDA_FUNCTION(cuCtxSetCurrent);
  FALX_CUDA_FUNCTION(cuDeviceGet);
  FALX_CUDA_FUNCTION(cuDeviceGetAttribute);
  FALX_CUDA_FUNCTION(cuDeviceGetCount);
  FALX_CUDA_FUNCTION(cuDeviceGetName);
  FALX_CUDA_FUNCTION(cuDevicePrimaryCtxRetain);
  FALX_CUDA_FUNCTION(cuDeviceTotalMem_v2);
  FALX_CUDA_FUNCTION(cuDriverGetVersion);
  FALX_CUDA_FUNCTION(cuEventCreate);
  FALX_CUDA_FUNCTION(cuEventDestroy_v2);
  FALX_CUDA_FUNCTION(cuEventElapsedTime);
  FALX_CUDA_FUNCTION(cuEventRecord);
  FALX_CUDA_FUNCTION(cuEventSynchronize);
  FALX_CUDA_FUNCTION(cuFuncSetAttribute);
  FALX_CUDA_FUNCTION(cuGetErrorName);
  FALX_CUDA_FUNCTION(cuInit);
  FALX_CUDA_FUNCTION(cuLaunchKernel);
  FALX_CUDA_FUNCTION(cuMemAllocManaged);
  FALX_CUDA_FUNCTION(cuMemAlloc_v2);
  FALX_CUDA_FUNCTION(cuMemFreeHost);
  FALX_CUDA_FUNCTION(cuMemFree_v2);
  FALX_CUDA_FUNCTION(cuMemHostAlloc);
  FALX_CUDA_FUNCTION(cuMemPrefetchAsync);
  FALX_CUDA_FUNCTION(cuMemcpyAsync);
  FALX_CUDA_FUNCTION(cuMemsetD16Async);
  FALX_CUDA_FUNCTION(cuMemsetD32Async);
  FALX_CUDA_FUNCTION(cuMemsetD8Async);
  FALX_CUDA_FUNCTION(cuModuleGetFunction);
  FALX_CUDA_FUNCTION(cuModuleLoadDataEx);
  FALX_CUDA_FUNCTION(cuStreamCreate);
  FALX_CUDA_FUNCTION(cuStreamDestroy_v2);
  FALX_CUDA_FUNCTION(cuStreamGetCtx);
  FALX_CUDA_FUNCTION(cuStreamQuery);
  FALX_CUDA_FUNCTION(cuStreamSynchronize);
  FALX_CUDA_FUNCTION(cuStreamWriteValue64_v2);
};
#undef FALX_CUDA_FUNCTION

inline const Api& api() { return Loaded::functions(); }

inline Address address_of(const void* memory) { return reinterpret_cast<Address>(memory); }

/// "13.0" for 13000.
std::string spell_version(std::uint32_t version);

/// A result's name and what can be done about it, for a message.
std::string describe(Result result);

/// Throws unless `result` is success. `action` completes "the CUDA driver could not".
void check(Result result, std::string_view action, const std::string& log = {});

/// Makes a context the thread's for a while. A thread that had none keeps it, as with CUDA's own
/// runtime, so that its next call is cheaper.
class InContext {
public:
  explicit InContext(CUctx_st* context);
  InContext(const InContext&) = delete;
  InContext& operator=(const InContext&) = delete;
  ~InContext();

private:
  CUctx_st* displaced_ = nullptr;
};

/// Of the thread's context.
std::shared_ptr<CUevent_st> make_event(unsigned flags);

}  // namespace falx::cuda
