#include "device.hpp"

#include "device_info.hpp"
#include "interop.hpp"
#include "kernel.hpp"
#include "stream.hpp"

#include <utility>

namespace falx::level_zero {

using backend::MemoryKind;

Device::Device(DriverDevice driver)
    : driver_{std::move(driver)},
      info_{read_device_info(driver_)},
      engines_{find_engines(driver_)},
      events_{{driver_, false}, {driver_, true}},
      pools_{pool_of(MemoryKind::host), pool_of(MemoryKind::device), pool_of(MemoryKind::shared)} {}

common::MemoryPool Device::pool_of(MemoryKind kind) const {
  return {kind, [=, this](std::size_t bytes) { return allocate_slab(kind, bytes); }};
}

common::Slab Device::allocate_slab(MemoryKind kind, std::size_t bytes) const {
  constexpr std::size_t alignment = 128;
  const auto host = structure<ze_host_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  const auto device =
      structure<ze_device_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  ze_context_handle_t context = driver_.context->get();
  void* memory = nullptr;
  const ze_result_t result =
      kind == MemoryKind::host ? api().zeMemAllocHost(context, &host, bytes, alignment, &memory)
      : kind == MemoryKind::device
          ? api().zeMemAllocDevice(context, &device, bytes, alignment, driver_.id, &memory)
          : api().zeMemAllocShared(context, &device, &host, bytes, alignment, driver_.id, &memory);
  if (result != ZE_RESULT_SUCCESS) return nullptr;
  common::Slab slab{static_cast<std::byte*>(memory),
                    [context](void* freed) { api().zeMemFree(context, freed); }};
  // A driver may promise more than it has. This finds out now, and not at some launch.
  if (kind == MemoryKind::device &&
      api().zeContextMakeMemoryResident(context, driver_.id, memory, bytes) != ZE_RESULT_SUCCESS)
    return nullptr;
  return slab;
}

void* Device::allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) {
  return pools_[std::to_underlying(kind)].allocate(bytes, alignment);
}

void Device::deallocate(void* memory, MemoryKind kind, std::size_t) {
  pools_[std::to_underlying(kind)].deallocate(memory);
}

bool Device::is_device_memory(const void* memory) const {
  return pools_[std::to_underlying(MemoryKind::device)].slab_of(memory) != nullptr;
}

std::unique_ptr<backend::Kernel> Device::load(const backend::KernelSource& source) {
  return std::make_unique<Kernel>(*this, source.image);
}

std::unique_ptr<backend::Stream> Device::create_stream(const backend::StreamOptions& options) {
  return std::make_unique<Stream>(*this, nullptr, options.profiling);
}

bool Device::reaches(const backend::Device& other) const {
  const DriverDevice& peer = static_cast<const Device&>(other).driver_;
  ze_bool_t can = 0;
  return peer.context == driver_.context &&
         api().zeDeviceCanAccessPeer(driver_.id, peer.id, &can) == ZE_RESULT_SUCCESS && can != 0;
}

std::vector<std::unique_ptr<backend::Device>> Device::make_sub_devices() {
  std::vector<std::unique_ptr<backend::Device>> parts;
  DriverDevice part = driver_;
  for (ze_device_handle_t id :
       list_of(ze_device_handle_t{}, api().zeDeviceGetSubDevices, driver_.id)) {
    part.id = id;
    parts.push_back(std::make_unique<Device>(part));
  }
  return parts;
}

backend::Interop* Device::interop() const {
  static auto* const interop = new Interop;  // Outlives static SYCL objects.
  return interop;
}

}  // namespace falx::level_zero
