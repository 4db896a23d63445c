#pragma once

#include "memory/memory_model.hpp"

namespace falx::opencl {

class Device final : public backend::Device {
public:
  Device(const DriverDevice& driver, std::unique_ptr<MemoryModel> memory);

  const backend::DeviceInfo& info() const override { return info_; }
  void* allocate(backend::MemoryKind kind, std::size_t bytes, std::size_t alignment) override;
  void deallocate(void* memory, backend::MemoryKind kind, std::size_t bytes) override;
  std::unique_ptr<backend::Kernel> load(const backend::KernelSource& source) override;
  std::unique_ptr<backend::Stream> create_stream(const backend::StreamOptions& options) override;
  bool reaches(const backend::Device& other) const override;
  backend::Interop* interop() const override;

  const DriverDevice& driver() const { return driver_; }
  MemoryModel& memory() const { return *memory_; }

private:
  DriverDevice driver_;
  std::unique_ptr<MemoryModel> memory_;
  backend::DeviceInfo info_;
};

}  // namespace falx::opencl
