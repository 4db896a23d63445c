// The memory model of cl_ext_buffer_device_address: a slab is a cl_mem with a fixed address.
#include "declared_memory.hpp"
#include "device_address_extension.hpp"

#include <sys/mman.h>

#include <algorithm>

namespace falx::opencl {
namespace {

/// The deleter of a slab, through which its buffer is found.
struct BufferOwner {
  void operator()(std::byte* address) const {
    Release{}(buffer);
    if (claimed_bytes != 0) munmap(address, claimed_bytes);
  }

  cl_mem buffer;
  std::size_t claimed_bytes;
};

struct Place {
  cl_mem buffer = nullptr;  ///< Null on the host.
  std::size_t offset = 0;
};

class DeviceAddressMemory final : public DeclaredMemory {
public:
  explicit DeviceAddressMemory(const DriverDevice& device)
      : DeclaredMemory{device, "buffer device addresses", device_address::pointers_setting} {}

  bool is_complete() const { return create_buffer_ && set_pointer_; }

  cl_int set_pointer_argument(cl_kernel kernel, cl_uint index, const void* pointer) override {
    if (is_fine_grained(pointer)) return api().clSetKernelArgSVMPointer(kernel, index, pointer);
    return set_pointer_(kernel, index, reinterpret_cast<cl_ulong>(pointer));
  }

  cl_int copy(cl_command_queue queue, void* to, const void* from, std::size_t bytes,
              cl_event* event) override {
    const Place target = place_of(to);
    const Place source = place_of(from);
    if (target.buffer && source.buffer)
      return api().clEnqueueCopyBuffer(queue, source.buffer, target.buffer, source.offset,
                                       target.offset, bytes, 0, nullptr, event);
    if (target.buffer)
      return api().clEnqueueWriteBuffer(queue, target.buffer, CL_FALSE, target.offset, bytes, from,
                                        0, nullptr, event);
    if (source.buffer)
      return api().clEnqueueReadBuffer(queue, source.buffer, CL_FALSE, source.offset, bytes, to, 0,
                                       nullptr, event);
    if (has_svm_)
      return api().clEnqueueSVMMemcpy(queue, CL_FALSE, to, from, bytes, 0, nullptr, event);
    return copy_on_host(queue, to, from, bytes, event);
  }

  std::optional<cl_int> fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern,
                             std::size_t bytes, cl_event* event) override {
    const Place target = place_of(to);
    if (!target.buffer) return std::nullopt;
    return api().clEnqueueFillBuffer(queue, target.buffer, pattern.data(), pattern.size(),
                                     target.offset, bytes, 0, nullptr, event);
  }

private:
  Place place_of(const void* memory) const {
    const common::Slab slab = device_slab_of(memory);
    if (!slab) return {};
    return {std::get_deleter<BufferOwner>(slab)->buffer,
            static_cast<std::size_t>(static_cast<const std::byte*>(memory) - slab.get())};
  }

  /// Without SVM, OpenCL copies only to and from buffers.
  cl_int copy_on_host(cl_command_queue queue, void* to, const void* from, std::size_t bytes,
                      cl_event* event) {
    cl_int status = CL_SUCCESS;
    const Owned<cl_mem> between{
        api().clCreateBuffer(driver().context->get(), CL_MEM_READ_WRITE, bytes, nullptr, &status)};
    cl_event written = nullptr;
    if (between)
      status = api().clEnqueueWriteBuffer(queue, between.get(), CL_FALSE, 0, bytes, from, 0,
                                          nullptr, &written);
    if (status != CL_SUCCESS) return status;
    const Owned<cl_event> owner{written};
    return api().clEnqueueReadBuffer(queue, between.get(), CL_FALSE, 0, bytes, to, 1, &written,
                                     event);
  }

  /// A buffer has an address for each device of its context.
  std::byte* address_of(cl_mem buffer) const {
    const auto devices = query_list<cl_device_id>(api().clGetContextInfo, driver().context->get(),
                                                  CL_CONTEXT_DEVICES);
    const auto addresses =
        query_list<std::byte*>(api().clGetMemObjectInfo, buffer, device_address::addresses_query);
    const std::size_t index = std::ranges::find(devices, driver().id) - devices.begin();
    return index < addresses.size() ? addresses[index] : nullptr;
  }

  /// A device with an address space of its own may pick addresses that the host or another device
  /// uses, and a pointer must say whose memory it is. So the range is claimed on the host too.
  common::Slab allocate_on_device(std::size_t bytes) override {
    constexpr std::size_t attempts = 16;
    constexpr cl_mem_properties fixed[] = {device_address::private_address_property, CL_TRUE, 0};
    std::vector<Owned<cl_mem>> tried;  // While they live, the driver must pick other addresses.
    while (tried.size() < attempts) {
      Owned<cl_mem>& buffer = tried.emplace_back(create_buffer_(
          driver().context->get(), fixed, CL_MEM_READ_WRITE, bytes, nullptr, nullptr));
      std::byte* address = buffer ? address_of(buffer.get()) : nullptr;
      if (!address) break;
      if (has_svm_ || driver().is_cpu()) return {address, BufferOwner{buffer.release(), 0}};
      constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
      const bool claimed = mmap(address, bytes, PROT_NONE, flags, -1, 0) != MAP_FAILED;
      if (claimed || errno != EEXIST)
        return {address, BufferOwner{buffer.release(), claimed ? bytes : 0}};
    }
    return nullptr;
  }

  bool has_svm_ = driver().has_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
  decltype(&clCreateBufferWithProperties) create_buffer_ = find_create_buffer_with_properties();
  device_address::SetArgument* set_pointer_ = driver().find(device_address::set_argument_name);
};

}  // namespace

std::unique_ptr<MemoryModel> make_device_address_memory(const DriverDevice& device) {
  if (!device.has_extension(device_address::extension)) return nullptr;
  auto memory = std::make_unique<DeviceAddressMemory>(device);
  return memory->is_complete() ? std::move(memory) : nullptr;
}

}  // namespace falx::opencl
