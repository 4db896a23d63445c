#include "device.hpp"

#include "device_info.hpp"
#include "interop.hpp"
#include "kernel.hpp"
#include "pocl.hpp"
#include "stream.hpp"

namespace falx::opencl {

Device::Device(const DriverDevice& driver, std::unique_ptr<MemoryModel> memory)
    : driver_{driver}, memory_{std::move(memory)}, info_{read_device_info(driver)} {
  memory_->describe(info_);
  avoid_driver_faults(driver);
}

void* Device::allocate(backend::MemoryKind kind, std::size_t bytes, std::size_t alignment) {
  return memory_->allocate(kind, bytes, alignment);
}

void Device::deallocate(void* memory, backend::MemoryKind kind, std::size_t) {
  memory_->deallocate(memory, kind);
}

std::unique_ptr<backend::Kernel> Device::load(const backend::KernelSource& source) {
  return std::make_unique<Kernel>(*this, source.image);
}

std::unique_ptr<backend::Stream> Device::create_stream(const backend::StreamOptions& options) {
  return std::make_unique<Stream>(*this, options.profiling);
}

bool Device::reaches(const backend::Device& other) const {
  return static_cast<const Device&>(other).driver_.context == driver_.context &&
         memory_->copies_between_devices();
}

backend::Interop* Device::interop() const {
  static auto* const interop = new Interop;  // Outlives static SYCL objects.
  return interop;
}

}  // namespace falx::opencl
