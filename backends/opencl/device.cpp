#include "device.hpp"

#include "device_info.hpp"
#include "interop.hpp"
#include "kernel.hpp"
#include "pocl.hpp"
#include "runtime/error.hpp"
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

void Device::deallocate(void* memory, backend::MemoryKind, std::size_t) {
  memory_->deallocate(memory);
}

std::unique_ptr<backend::Kernel> Device::load(const backend::KernelSource& source) {
  if (!source.image)
    fail(sycl::errc::kernel_not_supported,
         text("cannot launch a kernel on '", info_.name,
              "': its file was compiled without Falx's plugin, so it has no SPIR-V. Compile it "
              "with falx++, or run it with FALX_BACKEND=host."));
  return std::make_unique<Kernel>(*this, *source.image);
}

std::unique_ptr<backend::Stream> Device::create_stream(const backend::StreamOptions& options) {
  return std::make_unique<Stream>(*this, options.profiling);
}

backend::Interop* Device::interop() const {
  static auto* const interop = new Interop;  // Outlives static SYCL objects.
  return interop;
}

}  // namespace falx::opencl
