// The memory model of fine-grained system SVM: the device can use any memory of the process.
#include "memory_model.hpp"

#include <algorithm>
#include <cstdlib>

namespace falx::opencl {
namespace {

class SystemSvmMemory final : public MemoryModel {
public:
  SystemSvmMemory(bool atomics, std::uint64_t max_bytes)
      : atomics_{atomics}, max_bytes_{max_bytes} {}

  void describe(backend::DeviceInfo& info) const override {
    info.memory_model = "fine-grained system SVM";
    info.host_allocations = true;
    info.shared_allocations = true;
    info.system_allocations = true;
    info.concurrent_atomics = atomics_;
    info.memory_is_host_memory = true;
  }

  void* allocate(backend::MemoryKind, std::size_t bytes, std::size_t alignment) override {
    void* memory = nullptr;
    const bool allocated = bytes <= max_bytes_ &&
                           posix_memalign(&memory, std::max(alignment, largest_type), bytes) == 0;
    return allocated ? memory : nullptr;
  }

  void deallocate(void* memory, backend::MemoryKind) override { std::free(memory); }

  /// On such a device OpenCL allows it from the start.
  common::Lease declare(cl_kernel, Declared&) override { return {}; }

  cl_int set_pointer_argument(cl_kernel kernel, cl_uint index, const void* pointer) override {
    return api().clSetKernelArgSVMPointer(kernel, index, pointer);
  }

  cl_int copy(cl_command_queue queue, void* to, const void* from, std::size_t bytes,
              cl_event* event) override {
    return api().clEnqueueSVMMemcpy(queue, CL_FALSE, to, from, bytes, 0, nullptr, event);
  }

  /// PoCL 7.1 crashes in clEnqueueSVMMemFill on memory that it did not allocate.
  std::optional<cl_int> fill(cl_command_queue, void*, std::span<const std::byte>, std::size_t,
                             cl_event*) override {
    return std::nullopt;
  }

private:
  bool atomics_;
  std::uint64_t max_bytes_;
};

}  // namespace

std::unique_ptr<MemoryModel> make_system_svm_memory(const DriverDevice& device) {
  if (!device.has_svm(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM)) return nullptr;
  return std::make_unique<SystemSvmMemory>(device.has_svm(CL_DEVICE_SVM_ATOMICS),
                                           device.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE));
}

}  // namespace falx::opencl
