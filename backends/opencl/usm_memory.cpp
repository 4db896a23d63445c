// The memory model of cl_intel_unified_shared_memory.
#include "memory_model.hpp"

#include <bit>
#include <limits>
#include <unordered_map>

namespace falx::opencl {
namespace {

class UsmMemory final : public MemoryModel {
public:
  explicit UsmMemory(const DriverDevice& device) : device_{device} {}

  bool is_complete() const {
    return host_alloc_ && device_alloc_ && shared_alloc_ && alloc_info_ && free_ && memcpy_ &&
           fill_ && set_pointer_ && can(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL) &&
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

  void* allocate(backend::MemoryKind kind, std::size_t bytes, std::size_t alignment) override {
    // The extension promises no stricter alignment.
    if (alignment <= largest_type) return allocate_from_driver(kind, bytes);
    if (bytes > std::numeric_limits<std::size_t>::max() - alignment) return nullptr;
    std::size_t room = bytes + alignment;
    void* const block = allocate_from_driver(kind, room);
    if (!block) return nullptr;
    void* aligned = block;
    std::align(alignment, bytes, aligned, room);
    const std::lock_guard lock{mutex_};
    padded_blocks_.emplace(aligned, block);
    return aligned;
  }

  void deallocate(void* memory) override {
    {
      const std::lock_guard lock{mutex_};
      if (const auto padded = padded_blocks_.extract(memory)) memory = padded.mapped();
    }
    free_(device_.context->get(), memory);
  }

  void allow_indirect_access(cl_kernel kernel) override {
    const cl_bool yes = CL_TRUE;
    const auto allow = [&](cl_kernel_exec_info kind) {
      check(api().clSetKernelExecInfo(kernel, kind, sizeof yes, &yes),
            "let a kernel reach USM allocations");
    };
    allow(CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL);
    allow(CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL);
    if (can(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL))
      allow(CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL);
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
    const std::size_t size = pattern.size();
    if (!std::has_single_bit(size) || size > largest_type ||
        reinterpret_cast<std::uintptr_t>(to) % size != 0 || !is_usm(to))
      return std::nullopt;
    return fill_(queue, to, pattern.data(), pattern.size(), bytes, 0, nullptr, event);
  }

private:
  bool can(cl_device_info kind, cl_bitfield ability = CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL) const {
    return (device_.get<cl_bitfield>(kind) & ability) != 0;
  }

  bool is_usm(const void* memory) const {
    return query<void*>(alloc_info_, device_.context->get(), memory, CL_MEM_ALLOC_BASE_PTR_INTEL) !=
           nullptr;
  }

  Symbol find(const char* name) const {
    return {api().clGetExtensionFunctionAddressForPlatform(device_.platform, name)};
  }

  void* allocate_from_driver(backend::MemoryKind kind, std::size_t bytes) {
    cl_context context = device_.context->get();
    cl_int status = CL_SUCCESS;
    if (kind == backend::MemoryKind::host)
      return host_alloc_(context, nullptr, bytes, largest_type, &status);
    const auto allocator = kind == backend::MemoryKind::device ? device_alloc_ : shared_alloc_;
    return allocator(context, device_.id, nullptr, bytes, largest_type, &status);
  }

  DriverDevice device_;
  decltype(&clHostMemAllocINTEL) host_alloc_ = find("clHostMemAllocINTEL");
  decltype(&clDeviceMemAllocINTEL) device_alloc_ = find("clDeviceMemAllocINTEL");
  decltype(&clSharedMemAllocINTEL) shared_alloc_ = find("clSharedMemAllocINTEL");
  decltype(&clGetMemAllocInfoINTEL) alloc_info_ = find("clGetMemAllocInfoINTEL");
  decltype(&clMemFreeINTEL) free_ = find("clMemFreeINTEL");
  decltype(&clEnqueueMemcpyINTEL) memcpy_ = find("clEnqueueMemcpyINTEL");
  decltype(&clEnqueueMemFillINTEL) fill_ = find("clEnqueueMemFillINTEL");
  decltype(&clSetKernelArgMemPointerINTEL) set_pointer_ = find("clSetKernelArgMemPointerINTEL");

  std::mutex mutex_;
  std::unordered_map<void*, void*> padded_blocks_;  ///< By the aligned address inside them.
};

}  // namespace

std::unique_ptr<MemoryModel> make_usm_memory(const DriverDevice& device) {
  if (!device.has_extension("cl_intel_unified_shared_memory")) return nullptr;
  auto memory = std::make_unique<UsmMemory>(device);
  return memory->is_complete() ? std::move(memory) : nullptr;
}

}  // namespace falx::opencl
