// Allocations, copies and fills of each memory model.
#include "layer.hpp"

#include "opencl/memory/device_address_extension.hpp"

#include <bit>
#include <tuple>

namespace falx::test::layer {
namespace {

namespace address = opencl::device_address;

bool is_on_device(Kind kind) {
  return kind == Kind::usm_device || kind == Kind::coarse_svm || kind == Kind::buffer;
}

void* allocate(const Allocation& wanted) {
  void* memory = nullptr;
  if (is_on_device(wanted.kind))
    memory = device_memory::allocate(wanted.bytes);
  else if (wanted.bytes > device_memory::largest_allocation ||
           posix_memalign(&memory, 128, wanted.bytes) != 0)
    return nullptr;
  const std::lock_guard lock{state().mutex};
  if (memory) state().allocations.emplace(static_cast<std::byte*>(memory), wanted);
  return memory;
}

void release(void* memory) {
  const std::lock_guard lock{state().mutex};
  const auto found = state().allocations.extract(static_cast<std::byte*>(memory));
  require(!found.empty(), "what is freed is a live allocation");
  if (is_on_device(found.mapped().kind))
    device_memory::release(memory, found.mapped().bytes);
  else
    std::free(memory);
}

void check_side(cl_command_queue queue, const void* memory, std::size_t bytes) {
  if (!device_memory::contains(memory)) return;
  cl_context context = nullptr;
  state().driver.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(void*),
                                       static_cast<void*>(&context), nullptr);
  const std::lock_guard lock{state().mutex};
  const Allocation* first = find_allocation(memory);
  require(first && first == find_allocation(static_cast<const std::byte*>(memory) + bytes - 1),
          "a copy stays within a live allocation");
  require(first->context == context, "a copy's device memory is of its queue's context");
  require(first->kind != Kind::buffer, "a buffer's device address means nothing to a copy");
}

cl_int copy(cl_command_queue queue, cl_bool blocks, void* to, const void* from, std::size_t bytes,
            cl_uint count, const cl_event* waits, cl_event* event) {
  check_side(queue, to, bytes);
  check_side(queue, from, bytes);
  {
    const std::lock_guard lock{state().mutex};
    const bool up = device_memory::contains(to);
    const bool down = device_memory::contains(from);
    if (up || down)
      state().counts[!down ? "bytes up" : !up ? "bytes down" : "bytes across"] += bytes;
  }
  return run_command(event, [&](cl_event* own) {
    return state().driver.clEnqueueSVMMemcpy(queue, blocks, to, from, bytes, count, waits, own);
  });
}

cl_int fill(cl_command_queue queue, void* to, const void* pattern, std::size_t pattern_bytes,
            std::size_t bytes, cl_uint count, const cl_event* waits, cl_event* event) {
  struct Fill {
    void* to;
    std::size_t bytes, pattern_bytes;
    std::byte pattern[128];
  } job{to, bytes, pattern_bytes, {}};
  require(find_allocation(to) != nullptr, "a fill is of the driver's memory");
  require(pattern_bytes <= sizeof job.pattern && std::has_single_bit(pattern_bytes) &&
              reinterpret_cast<std::uintptr_t>(to) % pattern_bytes == 0,
          "a pattern is one of OpenCL's types, and aligned");
  check_side(queue, to, bytes);
  std::memcpy(job.pattern, pattern, pattern_bytes);
  const auto run = [](void* given) {
    const Fill& own = *static_cast<Fill*>(given);
    write_pattern(own.to, {own.pattern, own.pattern_bytes}, own.bytes);
  };
  return run_command(event, [&](cl_event* own) {
    return state().driver.clEnqueueNativeKernel(queue, run, &job, sizeof job, 0, nullptr, nullptr,
                                                count, waits, own);
  });
}

void* allocate_svm(cl_context context, cl_svm_mem_flags flags, std::size_t bytes, cl_uint) {
  const bool is_fine = (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0;
  require(is_fine ? state().has_fine_grained_buffers : state().model == Model::coarse_svm,
          "the device has this kind of SVM");
  return allocate({is_fine ? Kind::fine_svm : Kind::coarse_svm, bytes, context, nullptr});
}

cl_mem create_buffer(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                     std::size_t bytes, void*, cl_int* status) {
  require(state().model == Model::device_address && properties &&
              properties[0] == address::private_address_property,
          "a buffer with properties asks for an address");
  void* memory = allocate({Kind::buffer, bytes, context, nullptr});
  if (!memory) return nullptr;
  cl_mem buffer =
      state().driver.clCreateBuffer(context, flags | CL_MEM_USE_HOST_PTR, bytes, memory, status);
  const std::lock_guard lock{state().mutex};
  state().addresses[buffer] = memory;
  return buffer;
}

cl_int release_buffer(cl_mem buffer) {
  const std::lock_guard lock{state().mutex};
  if (const auto own = state().addresses.extract(buffer)) release(own.mapped());
  return state().driver.clReleaseMemObject(buffer);
}

cl_int get_buffer_info(cl_mem buffer, cl_mem_info name, std::size_t room, void* value,
                       std::size_t* size) {
  if (name != address::addresses_query)
    return state().driver.clGetMemObjectInfo(buffer, name, room, value, size);
  const std::lock_guard lock{state().mutex};
  return reply(static_cast<void*>(&state().addresses.at(buffer)), sizeof(void*), room, value, size);
}

/// A command on buffers, with device memory open. Its last argument is its event.
template <auto Function, typename... Arguments>
cl_int on_buffers(Arguments... arguments) {
  std::tuple given{arguments...};
  cl_event*& event = std::get<sizeof...(Arguments) - 1>(given);
  return run_command(event, [&](cl_event* own) {
    event = own;
    return std::apply(state().driver.*Function, given);
  });
}

template <Kind Wanted>
void* allocate_usm(cl_context context, cl_device_id device, const void*, std::size_t bytes, cl_uint,
                   cl_int*) {
  return allocate({Wanted, bytes, context, device});
}

void* allocate_usm_on_host(cl_context context, const void*, std::size_t bytes, cl_uint, cl_int*) {
  return allocate({Kind::usm_host, bytes, context, nullptr});
}

cl_int free_usm(cl_context, void* memory) {
  release(memory);
  return CL_SUCCESS;
}

}  // namespace

const Allocation* find_allocation(const void* address) {
  const std::lock_guard lock{state().mutex};
  const auto next = state().allocations.upper_bound(address);
  if (next == state().allocations.begin()) return nullptr;
  const auto& [start, allocation] = *std::prev(next);
  return std::less<>{}(address, start + allocation.bytes) ? &allocation : nullptr;
}

void intercept_memory(cl_icd_dispatch& table) {
  table.clSVMAlloc = allocate_svm;
  table.clSVMFree = [](cl_context, void* memory) { release(memory); };
  table.clEnqueueSVMMemFill = fill;
  table.clEnqueueSVMMemcpy = [](auto... given) {
    require(state().has_fine_grained_buffers || state().model == Model::coarse_svm,
            "a copy of SVM needs SVM");
    return copy(given...);
  };
  table.clCreateBufferWithProperties = create_buffer;
  table.clReleaseMemObject = release_buffer;
  table.clGetMemObjectInfo = get_buffer_info;
  table.clEnqueueReadBuffer = on_buffers<&cl_icd_dispatch::clEnqueueReadBuffer>;
  table.clEnqueueWriteBuffer = on_buffers<&cl_icd_dispatch::clEnqueueWriteBuffer>;
  table.clEnqueueCopyBuffer = on_buffers<&cl_icd_dispatch::clEnqueueCopyBuffer>;
  table.clEnqueueFillBuffer = on_buffers<&cl_icd_dispatch::clEnqueueFillBuffer>;
}

void* find_usm_function(std::string_view name) {
  const auto untyped = [](auto* function) { return reinterpret_cast<void*>(function); };
  std::map<std::string_view, void*> functions{
      {"clHostMemAllocINTEL", untyped(allocate_usm_on_host)},
      {"clDeviceMemAllocINTEL", untyped(allocate_usm<Kind::usm_device>)},
      {"clSharedMemAllocINTEL", untyped(allocate_usm<Kind::usm_shared>)},
      {"clMemFreeINTEL", untyped(free_usm)},
      {"clEnqueueMemcpyINTEL", untyped(copy)},
      {"clEnqueueMemFillINTEL", untyped(fill)},
      {"clSetKernelArgMemPointerINTEL", untyped(state().driver.clSetKernelArgSVMPointer)}};
  return functions[name];
}

}  // namespace falx::test::layer
