// A launch fails unless the driver was told of every allocation that the kernel could reach.
#include "layer.hpp"

#include "opencl/memory/device_address_extension.hpp"

namespace falx::test::layer {
namespace {

constexpr cl_kernel_exec_info device_pointers = opencl::device_address::pointers_setting;

cl_int set_exec_info(cl_kernel kernel, cl_kernel_exec_info name, std::size_t bytes,
                     const void* value) {
  const std::map<cl_kernel_exec_info, Kind> switches{
      {CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL, Kind::usm_host},
      {CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL, Kind::usm_device},
      {CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL, Kind::usm_shared}};
  const std::lock_guard lock{state().mutex};
  Declared& declared = state().kernels[kernel];
  if (switches.contains(name)) {
    require(state().model == Model::usm, "USM's settings need its extension");
    if (*static_cast<const cl_bool*>(value)) declared.kinds.insert(switches.at(name));
    return CL_SUCCESS;
  }
  require(name == CL_KERNEL_EXEC_INFO_SVM_PTRS || name == device_pointers, "a setting is known");
  require(bytes != 0, "a list of pointers is not empty");
  const std::span pointers{static_cast<const void* const*>(value), bytes / sizeof(void*)};
  declared.lists[name] = {pointers.begin(), pointers.end()};
  state().counts["pointers declared"] += pointers.size();
  return CL_SUCCESS;
}

void check_reach(cl_command_queue queue, cl_kernel kernel) {
  cl_context context = nullptr;
  cl_device_id device = nullptr;
  state().driver.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(void*),
                                       static_cast<void*>(&context), nullptr);
  state().driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(void*),
                                       static_cast<void*>(&device), nullptr);
  const std::lock_guard lock{state().mutex};
  Declared& declared = state().kernels[kernel];
  for (const auto& [name, pointers] : declared.lists) {
    for (const void* pointer : pointers) {
      const Allocation* allocation = find_allocation(pointer);
      require(allocation && allocation->context == context &&
                  (allocation->kind == Kind::buffer) == (name == device_pointers),
              "a declared pointer is a live allocation of its list's kind");
      ++state().counts["pointers at launches"];
    }
  }
  for (const auto& [start, allocation] : state().allocations) {
    if (allocation.context != context || (allocation.device && allocation.device != device))
      continue;
    const auto name =
        allocation.kind == Kind::buffer ? device_pointers : CL_KERNEL_EXEC_INFO_SVM_PTRS;
    require(declared.kinds.contains(allocation.kind) || declared.lists[name].contains(start),
            "a launch leaves no live allocation undeclared");
  }
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
              const std::size_t* offset, const std::size_t* global, const std::size_t* local,
              cl_uint count, const cl_event* waits, cl_event* event) {
  check_reach(queue, kernel);
  return run_command(event, [&](cl_event* own) {
    return state().driver.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                                 count, waits, own);
  });
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* status) {
  cl_kernel kernel = state().driver.clCreateKernel(program, name, status);
  const std::lock_guard lock{state().mutex};
  state().kernels[kernel] = {};
  return kernel;
}

/// Device memory closes at the moment when the program can know that the commands are over.
cl_int after_closing(cl_int result) {
  const std::lock_guard lock{state().mutex};
  std::erase_if(state().running, [](const auto& command) {
    cl_int status = CL_QUEUED;
    state().driver.clGetEventInfo(command.first, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                                  &status, nullptr);
    return status <= CL_COMPLETE && state().driver.clReleaseEvent(command.first) == CL_SUCCESS;
  });
  return result;
}

}  // namespace

void intercept_launches(cl_icd_dispatch& table) {
  table.clSetKernelExecInfo = set_exec_info;
  table.clEnqueueNDRangeKernel = launch;
  table.clCreateKernel = create_kernel;
  table.clFinish = [](auto... given) { return after_closing(state().driver.clFinish(given...)); };
  table.clWaitForEvents = [](auto... given) {
    return after_closing(state().driver.clWaitForEvents(given...));
  };
}

}  // namespace falx::test::layer
