#include "device.hpp"

#include "interop.hpp"
#include "kernel.hpp"
#include "runtime/error.hpp"
#include "stream.hpp"

#include <utility>

namespace falx::cuda {

using backend::MemoryKind;

Device::Device(const Gpu& gpu, CUctx_st* context)
    : gpu_{gpu},
      info_{read_device_info(gpu)},
      context_{context},
      pools_{pool_of(MemoryKind::host), pool_of(MemoryKind::device), pool_of(MemoryKind::shared)} {}

CUctx_st* Device::context() const {
  std::call_once(has_context_, [this] {
    if (context_ == nullptr)
      check(api().cuDevicePrimaryCtxRetain(&context_, gpu_.id), text("open '", info_.name, "'"));
  });
  return context_;
}

common::MemoryPool Device::pool_of(MemoryKind kind) const {
  return {kind, [=, this](std::size_t bytes) { return allocate_slab(kind, bytes); }};
}

common::Slab Device::allocate_slab(MemoryKind kind, std::size_t bytes) const {
  const InContext scope{context()};
  void* memory = nullptr;
  Address address = 0;
  const Result result =
      kind == MemoryKind::host     ? api().cuMemHostAlloc(&memory, bytes, portable_and_mapped)
      : kind == MemoryKind::device ? api().cuMemAlloc_v2(&address, bytes)
                                   : api().cuMemAllocManaged(&address, bytes, attach_globally);
  if (result != result::success) return nullptr;
  if (kind != MemoryKind::host) memory = std::bit_cast<void*>(address);
  return {static_cast<std::byte*>(memory), [kind, owner = context()](void* freed) {
            const InContext again{owner};
            kind == MemoryKind::host ? api().cuMemFreeHost(freed)
                                     : api().cuMemFree_v2(address_of(freed));
          }};
}

void* Device::allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) {
  // The driver would promise any amount of shared memory, and fail only when it is touched.
  if (kind == MemoryKind::shared && bytes > info_.max_allocation_bytes) return nullptr;
  // A pointer to an allocation that starts where another ends could belong to either.
  return pools_[std::to_underlying(kind)].allocate(bytes + 1, alignment);
}

void Device::deallocate(void* memory, MemoryKind kind, std::size_t) {
  pools_[std::to_underlying(kind)].deallocate(memory);
}

std::unique_ptr<backend::Kernel> Device::load(const backend::KernelSource& source) {
  return std::make_unique<Kernel>(*this, source.image);
}

std::unique_ptr<backend::Stream> Device::create_stream(const backend::StreamOptions& options) {
  const InContext scope{context()};
  CUstream_st* stream = nullptr;
  check(api().cuStreamCreate(&stream, non_blocking), "create a stream");
  return std::make_unique<Stream>(
      *this, std::shared_ptr<CUstream_st>{stream, api().cuStreamDestroy_v2}, options.profiling);
}

backend::Interop* Device::interop() const {
  static auto* const interop = new Interop;  // Outlives static SYCL objects.
  return interop;
}

}  // namespace falx::cuda
