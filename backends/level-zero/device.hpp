#pragma once

#include "common/memory_pool.hpp"
#include "events.hpp"

namespace falx::level_zero {

class Device final : public backend::Device {
public:
  explicit Device(DriverDevice driver);

  const backend::DeviceInfo& info() const override { return info_; }
  void* allocate(backend::MemoryKind kind, std::size_t bytes, std::size_t alignment) override;
  void deallocate(void* memory, backend::MemoryKind kind, std::size_t bytes) override;
  std::unique_ptr<backend::Kernel> load(const backend::KernelSource& source) override;
  std::unique_ptr<backend::Stream> create_stream(const backend::StreamOptions& options) override;
  bool reaches(const backend::Device& other) const override;
  std::vector<std::unique_ptr<backend::Device>> make_sub_devices() override;
  backend::Interop* interop() const override;

  const DriverDevice& driver() const { return driver_; }
  const Engines& engines() const { return engines_; }
  EventPool& events(bool with_timestamps) const { return events_[with_timestamps]; }
  bool is_device_memory(const void* memory) const;

  /// An allocation of the driver itself; null if the memory is not to be had.
  common::Slab allocate_slab(backend::MemoryKind kind, std::size_t bytes) const;

private:
  common::MemoryPool pool_of(backend::MemoryKind kind) const;

  DriverDevice driver_;
  backend::DeviceInfo info_;
  Engines engines_;
  mutable EventPool events_[2];
  common::MemoryPool pools_[3];  ///< By kind.
};

}  // namespace falx::level_zero
