// The memory model of cl_intel_unified_shared_memory.
#include "memory_model.hpp"

#include <algorithm>
#include <utility>

namespace falx::opencl {
namespace {

using backend::MemoryKind;

class UsmMemory final : public MemoryModel {
public:
  explicit UsmMemory(const DriverDevice& device) : device_{device} {}

  bool is_complete() const {
    return host_alloc_ && device_alloc_ && shared_alloc_ && free_ && memcpy_ && fill_ &&
           set_pointer_ && can(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL) &&
           can(CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL);
  }

  void describe(backend::DeviceInfo& info) const override {
    constexpr auto concurrent = CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL;
    constexpr auto shared = CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL;
    info.memory_model = "Intel USM";
    info.host_allocations = true;
    info.shared_allocations = can(shared);
    info.system_allocations = can(CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL);
    info.concurrent_atomics =
        can(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL, concurrent) && can(shared, concurrent);
  }

  void* allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) override {
    return pools_[std::to_underlying(kind)].allocate(bytes, alignment);
  }

  void deallocate(void* memory, MemoryKind kind) override {
    pools_[std::to_underlying(kind)].deallocate(memory);
  }

  /// The extension has no query for it, and a CPU's memory is all one.
  bool copies_between_devices() const override { return is_cpu_; }

  common::Lease declare(cl_kernel kernel, Declared& declared) override {
    if (declared[0] != 0) return {};
    const cl_bool yes = CL_TRUE;
    const auto allow = [&](cl_kernel_exec_info kind) {
      check(api().clSetKernelExecInfo(kernel, kind, sizeof yes, &yes),
            "let a kernel reach USM allocations");
    };
    allow(CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL);
    allow(CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL);
    if (can(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL))
      allow(CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL);
    declared[0] = 1;
    return {};
  }

  cl_int set_pointer_argument(cl_kernel kernel, cl_uint index, const void* pointer) override {
    return set_pointer_(kernel, index, pointer);
  }

  cl_int copy(cl_command_queue queue, void* to, const void* from, std::size_t bytes,
              cl_event* event) override {
    return memcpy_(queue, CL_FALSE, to, from, bytes, 0, nullptr, event);
  }

  std::optional<cl_int> fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern,
                             std::size_t bytes, cl_event* event) override {
    if (std::ranges::none_of(pools_, [&](const auto& pool) { return !!pool.slab_of(to); }))
      return std::nullopt;
    return fill_(queue, to, pattern.data(), pattern.size(), bytes, 0, nullptr, event);
  }

private:
  bool can(cl_device_info kind, cl_bitfield ability = CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL) const {
    return (device_.get<cl_bitfield>(kind) & ability) != 0;
  }

  Symbol find(const char* name) const { return device_.find(name); }

  common::Slab allocate_from_driver(MemoryKind kind, std::size_t bytes) {
    cl_context context = device_.context->get();
    cl_int status = CL_SUCCESS;
    const auto allocator = kind == MemoryKind::device ? device_alloc_ : shared_alloc_;
    void* memory = kind == MemoryKind::host
                       ? host_alloc_(context, nullptr, bytes, largest_type, &status)
                       : allocator(context, device_.id, nullptr, bytes, largest_type, &status);
    if (!memory) return nullptr;
    return {static_cast<std::byte*>(memory), [=, this](void* freed) { free_(context, freed); }};
  }

  common::MemoryPool pool_of(MemoryKind kind) {
    return {kind, [=, this](std::size_t bytes) { return allocate_from_driver(kind, bytes); }};
  }

  DriverDevice device_;
  bool is_cpu_ = device_.is_cpu();
  decltype(&clHostMemAllocINTEL) host_alloc_ = find("clHostMemAllocINTEL");
  decltype(&clDeviceMemAllocINTEL) device_alloc_ = find("clDeviceMemAllocINTEL");
  decltype(&clSharedMemAllocINTEL) shared_alloc_ = find("clSharedMemAllocINTEL");
  decltype(&clMemFreeINTEL) free_ = find("clMemFreeINTEL");
  decltype(&clEnqueueMemcpyINTEL) memcpy_ = find("clEnqueueMemcpyINTEL");
  decltype(&clEnqueueMemFillINTEL) fill_ = find("clEnqueueMemFillINTEL");
  decltype(&clSetKernelArgMemPointerINTEL) set_pointer_ = find("clSetKernelArgMemPointerINTEL");

  common::MemoryPool pools_[3] = {pool_of(MemoryKind::host), pool_of(MemoryKind::device),
                                  pool_of(MemoryKind::shared)};
};

}  // namespace

std::unique_ptr<MemoryModel> make_usm_memory(const DriverDevice& device) {
  if (!device.has_extension("cl_intel_unified_shared_memory")) return nullptr;
  auto memory = std::make_unique<UsmMemory>(device);
  return memory->is_complete() ? std::move(memory) : nullptr;
}

}  // namespace falx::opencl
