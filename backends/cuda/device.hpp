#pragma once

#include "common/memory_pool.hpp"
#include "device_info.hpp"

namespace falx::cuda {

class Device final : public backend::Device {
public:
  /// Without a `context` of the user's it takes the GPU's primary one, as CUDA's libraries do.
  explicit Device(const Gpu& gpu, CUctx_st* context = nullptr);

  const backend::DeviceInfo& info() const override { return info_; }
  void* allocate(backend::MemoryKind kind, std::size_t bytes, std::size_t alignment) override;
  void deallocate(void* memory, backend::MemoryKind kind, std::size_t bytes) override;
  std::unique_ptr<backend::Kernel> load(const backend::KernelSource& source) override;
  std::unique_ptr<backend::Stream> create_stream(const backend::StreamOptions& options) override;
  /// The driver copies between any two GPUs.
  bool reaches(const backend::Device&) const override { return true; }
  backend::Interop* interop() const override;

  const Gpu& gpu() const { return gpu_; }
  /// It is made when first needed, which takes long and takes memory on the GPU.
  CUctx_st* context() const;

  /// An allocation of the driver itself; null if the memory is not to be had.
  common::Slab allocate_slab(backend::MemoryKind kind, std::size_t bytes) const;

private:
  common::MemoryPool pool_of(backend::MemoryKind kind) const;

  Gpu gpu_;
  backend::DeviceInfo info_;
  mutable std::once_flag has_context_;
  mutable CUctx_st* context_;
  common::MemoryPool pools_[3];  ///< By kind.
};

}  // namespace falx::cuda
