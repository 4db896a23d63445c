#include "declared_memory.hpp"

namespace falx::opencl {
namespace {

common::MemoryPool& host_pool_of(const DriverDevice& device) {
  const cl_svm_mem_flags flags = CL_MEM_SVM_FINE_GRAIN_BUFFER |
                                 (device.has_svm(CL_DEVICE_SVM_ATOMICS) ? CL_MEM_SVM_ATOMICS : 0);
  return device.context->fine_grained_pool(
      [flags, context = device.context.get()](std::size_t bytes) {
        return allocate_svm(context->get(), flags, bytes);
      });
}

}  // namespace

common::Slab allocate_svm(cl_context context, cl_svm_mem_flags flags, std::size_t bytes) {
  void* memory = api().clSVMAlloc(context, CL_MEM_READ_WRITE | flags, bytes, largest_type);
  if (!memory) return nullptr;
  return {static_cast<std::byte*>(memory),
          [context](void* freed) { api().clSVMFree(context, freed); }};
}

DeclaredMemory::DeclaredMemory(const DriverDevice& device, const char* name,
                               cl_kernel_exec_info list)
    : device_{device},
      name_{name},
      list_{list},
      device_pool_{backend::MemoryKind::device,
                   [this](std::size_t bytes) { return allocate_on_device(bytes); }},
      host_pool_{host_pool_of(device)} {}

void DeclaredMemory::describe(backend::DeviceInfo& info) const {
  info.memory_model = name_;
  info.host_allocations = device_.has_svm(CL_DEVICE_SVM_FINE_GRAIN_BUFFER);
  info.shared_allocations = info.host_allocations;
  info.concurrent_atomics = info.host_allocations && device_.has_svm(CL_DEVICE_SVM_ATOMICS);
}

common::MemoryPool& DeclaredMemory::pool_of(backend::MemoryKind kind) {
  return kind == backend::MemoryKind::device ? device_pool_ : host_pool_;
}

void* DeclaredMemory::allocate(backend::MemoryKind kind, std::size_t bytes, std::size_t alignment) {
  return pool_of(kind).allocate(bytes, alignment);
}

void DeclaredMemory::deallocate(void* memory, backend::MemoryKind kind) {
  pool_of(kind).deallocate(memory);
}

common::Lease DeclaredMemory::declare(cl_kernel kernel, Declared& declared) {
  const auto on_device = device_pool_.slabs();
  const auto on_host = host_pool_.slabs();
  const Declared current{on_device->version, on_host->version};
  if (declared != current) {
    std::map<cl_kernel_exec_info, std::vector<void*>> lists;
    for (const common::Slab& slab : on_device->all) lists[list_].push_back(slab.get());
    for (const common::Slab& slab : on_host->all)
      lists[CL_KERNEL_EXEC_INFO_SVM_PTRS].push_back(slab.get());
    for (const auto& [name, addresses] : lists)
      check(api().clSetKernelExecInfo(kernel, name, addresses.size() * sizeof(void*),
                                      static_cast<const void*>(addresses.data())),
            "let a kernel reach the program's allocations");
    declared = current;
  }
  return {on_device, on_host};
}

}  // namespace falx::opencl
