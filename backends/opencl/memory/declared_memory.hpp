#pragma once

#include "memory_model.hpp"

namespace falx::opencl {

/// A memory model in which a kernel reaches only the allocations that the driver was told of.
/// Host and shared allocations are fine-grained SVM, if the device has that.
class DeclaredMemory : public MemoryModel {
public:
  void describe(backend::DeviceInfo& info) const final;
  void* allocate(backend::MemoryKind kind, std::size_t bytes, std::size_t alignment) final;
  void deallocate(void* memory, backend::MemoryKind kind) final;
  common::Lease declare(cl_kernel kernel, Declared& declared) final;

protected:
  /// `list` is the kernel's setting that takes the addresses of device allocations.
  DeclaredMemory(const DriverDevice& device, const char* name, cl_kernel_exec_info list);

  const DriverDevice& driver() const { return device_; }
  common::Slab device_slab_of(const void* memory) const { return device_pool_.slab_of(memory); }
  bool is_fine_grained(const void* memory) const { return !!host_pool_.slab_of(memory); }

private:
  virtual common::Slab allocate_on_device(std::size_t bytes) = 0;
  common::MemoryPool& pool_of(backend::MemoryKind kind);

  DriverDevice device_;
  const char* name_;
  cl_kernel_exec_info list_;
  common::MemoryPool device_pool_;
  common::MemoryPool& host_pool_;
};

/// Null if the memory is not to be had.
common::Slab allocate_svm(cl_context context, cl_svm_mem_flags flags, std::size_t bytes);

}  // namespace falx::opencl
