// A stand-in for libcuda with two usable GPUs and one that is too old. It checks contexts and the
// limits of launches, and runs each command at once. With FALX_TEST_CUDA=old it is an old driver,
// with `empty` it has no GPU, and with `idle` it only records launches.
#include "ptx.hpp"
#include "record.hpp"

#pragma GCC visibility push(default)
#include "cuda/driver_api.hpp"
#pragma GCC visibility pop

#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <print>
#include <utility>

struct CUctx_st {
  int device;
};
struct CUstream_st {
  CUctx_st* context;
};
struct CUevent_st {
  CUctx_st* context;
  std::chrono::steady_clock::time_point time{};
};
struct CUfunc_st {
  CUctx_st* context;
  std::string ptx;
  falx::test::ptx::Module module{ptx};
  std::size_t shared_bytes = falx::cuda::default_shared_bytes;
};
struct CUmod_st {
  CUfunc_st function;
};

namespace falx::cuda {
namespace {

using namespace result;
constexpr Result invalid_context = 201;
constexpr Result invalid_ptx = 218;
constexpr int old_device = 2;
constexpr int most_shared_bytes = 227 << 10;

CUctx_st contexts[] = {{0}, {1}, {old_device}};
thread_local CUctx_st* current = nullptr;
std::mutex mutex;
std::atomic<Result> fault = success;
std::atomic<Result> reported_fault = success;

bool plays(std::string_view role) {
  const char* setting = std::getenv("FALX_TEST_CUDA");
  return setting != nullptr && setting == role;
}

/// The default stream is that of any context.
Result admit(const CUstream_st* stream = nullptr) {
  return current == nullptr || (stream != nullptr && stream->context != current)
             ? invalid_context
             : reported_fault.load();
}

template <typename T>
Result give(T* out, T value) {
  *out = value;
  return success;
}

template <typename Object>
Result destroy(Object* object) {
  delete object;
  return success;
}

template <typename Pointer>
Result allocate(Pointer* memory, std::size_t bytes) {
  if (const Result refusal = admit()) return refusal;
  *memory = reinterpret_cast<Pointer>(std::aligned_alloc(256, (bytes + 255) / 256 * 256));
  return *memory ? success : out_of_memory;
}

template <typename T>
Result fill(Address to, T value, std::size_t count, const CUstream_st* stream) {
  if (const Result refusal = admit(stream)) return refusal;
  std::fill_n(std::bit_cast<T*>(to), count, value);
  return success;
}

Result result_of(test::ptx::Outcome outcome) {
  constexpr Result results[] = {success, illegal_address, misaligned_address, launch_timeout};
  return results[std::to_underlying(outcome)];
}

}  // namespace

extern "C" {

Result cuDriverGetVersion(int* version) { return give(version, plays("old") ? 11080 : 13000); }
Result cuInit(unsigned) { return plays("empty") ? no_device : success; }
Result cuDeviceGetCount(int* count) { return give<int>(count, std::size(contexts)); }
Result cuDeviceGet(int* device, int ordinal) { return give(device, ordinal); }
Result cuDeviceTotalMem_v2(std::size_t* bytes, int) { return give(bytes, std::size_t{16} << 30); }

Result cuGetErrorName(Result result, const char** name) {
  return result == illegal_address ? give(name, +"CUDA_ERROR_ILLEGAL_ADDRESS") : invalid_value;
}

Result cuDeviceGetName(char* name, int bytes, int device) {
  std::snprintf(name, bytes, "Test GPU %d", device);
  return success;
}

Result cuDeviceGetAttribute(int* value, Attribute attribute, int device) {
  using enum Attribute;
  std::map<Attribute, int> others_are_zero{{multiprocessors, plays("idle") ? 132 : 2},
                                           {threads_per_multiprocessor, 2048},
                                           {major, device == old_device ? 6 : 9 - device},
                                           {shared_bytes_per_multiprocessor, 228 << 10},
                                           {shared_bytes_per_block, most_shared_bytes},
                                           {managed_memory, 1},
                                           {concurrent_managed_access, 1}};
  return give(value, others_are_zero[attribute]);
}

Result cuDevicePrimaryCtxRetain(CUctx_st** context, int device) {
  return give(context, &contexts[device]);
}
Result cuCtxGetCurrent(CUctx_st** context) { return give(context, current); }
Result cuCtxSetCurrent(CUctx_st* context) { return give(&current, context); }
Result cuCtxGetDevice(int* device) { return give(device, current->device); }

Result cuMemAlloc_v2(Address* memory, std::size_t bytes) { return allocate(memory, bytes); }
Result cuMemAllocManaged(Address* memory, std::size_t bytes, unsigned) {
  return allocate(memory, bytes);
}
Result cuMemHostAlloc(void** memory, std::size_t bytes, unsigned) {
  return allocate(memory, bytes);
}
Result cuMemFree_v2(Address memory) { return cuMemFreeHost(std::bit_cast<void*>(memory)); }
Result cuMemFreeHost(void* memory) {
  std::free(memory);
  return success;
}

Result cuMemPrefetchAsync(Address, std::size_t, int, CUstream_st* stream) { return admit(stream); }
Result cuMemcpyAsync(Address to, Address from, std::size_t bytes, CUstream_st* stream) {
  if (const Result refusal = admit(stream)) return refusal;
  std::memcpy(std::bit_cast<void*>(to), std::bit_cast<void*>(from), bytes);
  return success;
}
Result cuMemsetD8Async(Address to, std::uint8_t value, std::size_t count, CUstream_st* stream) {
  return fill(to, value, count, stream);
}
Result cuMemsetD16Async(Address to, std::uint16_t value, std::size_t count, CUstream_st* stream) {
  return fill(to, value, count, stream);
}
Result cuMemsetD32Async(Address to, std::uint32_t value, std::size_t count, CUstream_st* stream) {
  return fill(to, value, count, stream);
}
Result cuStreamWriteValue64_v2(CUstream_st* stream, Address to, std::uint64_t value, unsigned) {
  return fill(to, value, fault != success ? 0 : 1, stream);
}

Result cuStreamCreate(CUstream_st** stream, unsigned) {
  if (const Result refusal = admit()) return refusal;
  return give(stream, new CUstream_st{current});
}
Result cuStreamDestroy_v2(CUstream_st* stream) { return destroy(stream); }
Result cuStreamGetCtx(CUstream_st* stream, CUctx_st** context) {
  return give(context, stream->context);
}
Result cuStreamQuery(CUstream_st* stream) { return cuStreamSynchronize(stream); }
Result cuStreamSynchronize(CUstream_st* stream) {
  reported_fault = fault.load();
  return admit(stream);
}

Result cuEventCreate(CUevent_st** event, unsigned) {
  if (const Result refusal = admit()) return refusal;
  return give(event, new CUevent_st{current});
}
Result cuEventDestroy_v2(CUevent_st* event) { return destroy(event); }
Result cuEventSynchronize(CUevent_st*) { return success; }
Result cuEventRecord(CUevent_st* event, CUstream_st* stream) {
  event->time = std::chrono::steady_clock::now();
  return event->context == stream->context ? admit(stream) : invalid_context;
}
Result cuEventElapsedTime(float* milliseconds, CUevent_st* start, CUevent_st* end) {
  return give(milliseconds,
              std::chrono::duration<float, std::milli>{end->time - start->time}.count());
}

Result cuModuleLoadDataEx(CUmod_st** module, const void* ptx, unsigned, JitOption*, void**) try {
  if (const Result refusal = admit()) return refusal;
  return give(module, new CUmod_st{{current, static_cast<const char*>(ptx)}});
} catch (const std::exception& error) {
  std::println(stderr, "the test driver cannot read PTX: {}", error.what());
  return invalid_ptx;
}
Result cuModuleGetFunction(CUfunc_st** function, CUmod_st* module, const char*) {
  return give(function, &module->function);
}
Result cuFuncSetAttribute(CUfunc_st* function, int, int value) {
  return value > most_shared_bytes ? invalid_value
                                   : give<std::size_t>(&function->shared_bytes, value);
}

Result cuLaunchKernel(CUfunc_st* function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                      unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                      CUstream_st* stream, void** parameters, void**) {
  if (const Result refusal = admit(stream)) return refusal;
  if (function->context != current) return invalid_context;
  const std::uint64_t threads = std::uint64_t{block_x} * block_y * block_z;
  if (grid_x > max_grid_width || std::max(grid_y, grid_z) > max_grid_height ||
      block_x > function->module.max_threads || block_y * block_z != 1 ||
      shared_bytes > function->shared_bytes)
    return invalid_value;

  const std::lock_guard lock{mutex};
  test::CudaRecord& record = *test::falx_test_cuda_record();
  if (record.launches.size() == 1000) record.launches.clear();
  record.launches.push_back({current->device, threads * grid_x * grid_y * grid_z, function->ptx});
  if (fault == success && !plays("idle"))
    fault = result_of(
        run(function->module, {{grid_x, grid_y, grid_z}, block_x, shared_bytes}, parameters[0]));
  return success;
}

}  // extern "C"

}  // namespace falx::cuda

falx::test::CudaRecord* falx::test::falx_test_cuda_record() {
  static auto* record = new CudaRecord;
  return record;
}
