// The memory model of coarse-grained SVM. The host reaches that only through copies.
#include "declared_memory.hpp"

namespace falx::opencl {
namespace {

class CoarseSvmMemory final : public DeclaredMemory {
public:
  explicit CoarseSvmMemory(const DriverDevice& device)
      : DeclaredMemory{device, "coarse-grained SVM", CL_KERNEL_EXEC_INFO_SVM_PTRS} {}

  cl_int set_pointer_argument(cl_kernel kernel, cl_uint index, const void* pointer) override {
    return api().clSetKernelArgSVMPointer(kernel, index, pointer);
  }

  cl_int copy(cl_command_queue queue, void* to, const void* from, std::size_t bytes,
              cl_event* event) override {
    return api().clEnqueueSVMMemcpy(queue, CL_FALSE, to, from, bytes, 0, nullptr, event);
  }

  std::optional<cl_int> fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern,
                             std::size_t bytes, cl_event* event) override {
    if (!device_slab_of(to) && !is_fine_grained(to)) return std::nullopt;
    return api().clEnqueueSVMMemFill(queue, to, pattern.data(), pattern.size(), bytes, 0, nullptr,
                                     event);
  }

private:
  common::Slab allocate_on_device(std::size_t bytes) override {
    return allocate_svm(driver().context->get(), 0, bytes);
  }
};

}  // namespace

std::unique_ptr<MemoryModel> make_coarse_svm_memory(const DriverDevice& device) {
  if (!device.has_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)) return nullptr;
  return std::make_unique<CoarseSvmMemory>(device);
}

}  // namespace falx::opencl
