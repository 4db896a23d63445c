// Modules and kernels, which are OpenCL's programs and kernels.
#include "state.hpp"

#include <ranges>

struct _ze_module_build_log_handle_t {
  std::string text;
};

namespace falx::test::level_zero {
namespace {

/// A native binary is this, then the SPIR-V.
constexpr std::string_view native_mark = "native";

template <typename Query, typename... Subject>
std::string text_of(Query query, Subject... subject) {
  std::size_t size = 0;
  query(subject..., 0, nullptr, &size);
  std::string text(size, '\0');
  query(subject..., size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

ze_result_t create_module(ze_context_handle_t context, ze_device_handle_t device,
                          const ze_module_desc_t* settings, ze_module_handle_t* made,
                          ze_module_build_log_handle_t* log) {
  std::string spirv{reinterpret_cast<const char*>(settings->pInputModule), settings->inputSize};
  if (settings->format == ZE_MODULE_FORMAT_NATIVE) {
    if (!spirv.starts_with(native_mark)) return ZE_RESULT_ERROR_INVALID_NATIVE_BINARY;
    spirv.erase(0, native_mark.size());
    ++state().counts["native binaries"];
  }
  constexpr std::size_t minor_version_at = 5;
  const bool is_too_new = opencl().is_pocl && spirv.at(minor_version_at) > 2;
  cl_program program = clCreateProgramWithIL(opencl().context, spirv.data(), spirv.size(), nullptr);
  const bool is_built = !is_too_new && clBuildProgram(program, 0, nullptr, "-cl-kernel-arg-info",
                                                      nullptr, nullptr) == CL_SUCCESS;
  if (log)
    create(log, {is_too_new ? "this device takes SPIR-V 1.2"
                            : text_of(clGetProgramBuildInfo, program, opencl().device,
                                      CL_PROGRAM_BUILD_LOG)});
  if (!is_built) {
    clReleaseProgram(program);
    return ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
  }
  ++live(context).users;
  auto names = text_of(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES) |
               std::views::split(';') | std::ranges::to<std::vector<std::string>>();
  return create(made, {context, device, program, spirv, std::move(names)});
}

ze_result_t destroy_module(ze_module_handle_t module) {
  require(live(module).users == 0, "a module outlives its kernels");
  --module->context->users;
  clReleaseProgram(module->program);
  return destroy(module);
}

ze_result_t get_binary(ze_module_handle_t module, std::size_t* size, std::uint8_t* bytes) {
  return reply(std::string{native_mark} + live(module).spirv, size, bytes);
}

ze_result_t get_names(ze_module_handle_t module, std::uint32_t* count, const char** names) {
  return reply(live(module).names | std::views::transform([](auto& name) { return name.c_str(); }) |
                   std::ranges::to<std::vector>(),
               count, names);
}

ze_result_t read_log(ze_module_build_log_handle_t log, std::size_t* size, char* text) {
  return reply(live(log).text + '\0', size, text);
}

ze_result_t create_kernel(ze_module_handle_t module, const ze_kernel_desc_t* settings,
                          ze_kernel_handle_t* made) {
  cl_kernel kernel = clCreateKernel(live(module).program, settings->pKernelName, nullptr);
  if (!kernel) return ZE_RESULT_ERROR_INVALID_KERNEL_NAME;
  cl_uint count = 0;
  clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr);
  ++module->users;
  return create(made, {module, kernel, settings->pKernelName,
                       std::vector<_ze_kernel_handle_t::Argument>(count)});
}

ze_result_t destroy_kernel(ze_kernel_handle_t kernel) {
  require(live(kernel).users == 0, "no command refers to a kernel that is destroyed");
  --kernel->module->users;
  clReleaseKernel(kernel->kernel);
  return destroy(kernel);
}

ze_result_t get_name(ze_kernel_handle_t kernel, std::size_t* size, char* name) {
  return reply(live(kernel).name + '\0', size, name);
}

ze_result_t describe_kernel(ze_kernel_handle_t kernel, ze_kernel_properties_t* own) {
  std::size_t required[3]{};
  clGetKernelWorkGroupInfo(live(kernel).kernel, opencl().device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                           sizeof required, required, nullptr);
  std::size_t sub_group = 1;
  if (!opencl().is_pocl)
    clGetKernelSubGroupInfo(kernel->kernel, opencl().device,
                            CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, sizeof largest_group,
                            &largest_group, sizeof sub_group, &sub_group, nullptr);
  own->numKernelArgs = kernel->arguments.size();
  own->requiredGroupSizeX = required[0];
  own->requiredGroupSizeY = required[1];
  own->requiredGroupSizeZ = required[2];
  own->maxSubgroupSize = sub_group;
  own->maxNumSubgroups = largest_group / sub_group;
  return ZE_RESULT_SUCCESS;
}

/// OpenCL, unlike Level Zero, has a call of its own for pointers.
cl_int pass(cl_kernel kernel, cl_uint index, const _ze_kernel_handle_t::Argument& argument) {
  if (argument.value.empty()) return clSetKernelArg(kernel, index, argument.bytes, nullptr);
  cl_kernel_arg_address_qualifier space = 0;
  clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, nullptr);
  if (space != CL_KERNEL_ARG_ADDRESS_GLOBAL || argument.bytes != sizeof(void*))
    return clSetKernelArg(kernel, index, argument.bytes, argument.value.data());
  return clSetKernelArgSVMPointer(kernel, index,
                                  *reinterpret_cast<const void* const*>(argument.value.data()));
}

ze_result_t set_argument(ze_kernel_handle_t kernel, std::uint32_t index, std::size_t bytes,
                         const void* value) {
  if (index >= live(kernel).arguments.size()) return ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX;
  kernel->arguments[index] = {bytes,
                              value ? std::string{static_cast<const char*>(value), bytes} : ""};
  return pass(kernel->kernel, index, kernel->arguments[index]) == CL_SUCCESS
             ? ZE_RESULT_SUCCESS
             : ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE;
}

ze_result_t set_group(ze_kernel_handle_t kernel, std::size_t x, std::size_t y, std::size_t z) {
  if (x * y * z == 0 || x * y * z > largest_group)
    return ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION;
  live(kernel).group = {x, y, z};
  return ZE_RESULT_SUCCESS;
}

ze_result_t set_offset(ze_kernel_handle_t kernel, std::size_t x, std::size_t y, std::size_t z) {
  live(kernel).offset = {x, y, z};
  return ZE_RESULT_SUCCESS;
}

ze_result_t suggest_group(ze_kernel_handle_t, std::uint32_t global_x, std::uint32_t, std::uint32_t,
                          std::uint32_t* x, std::uint32_t* y, std::uint32_t* z) {
  *x = global_x % 8 == 0 ? 8 : 1;
  *y = *z = 1;
  return ZE_RESULT_SUCCESS;
}

ze_result_t set_indirect(ze_kernel_handle_t kernel, ze_kernel_indirect_access_flags_t flags) {
  live(kernel).indirect = flags;
  return ZE_RESULT_SUCCESS;
}

ze_kernel_indirect_access_flags_t flag_for(ze_memory_type_t type) {
  if (type == ZE_MEMORY_TYPE_HOST) return ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST;
  return type == ZE_MEMORY_TYPE_DEVICE ? ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE
                                       : ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED;
}

}  // namespace

std::function<void(cl_command_queue)> record_launch(const _ze_kernel_handle_t& kernel,
                                                    const ze_group_count_t& groups) {
  std::size_t local_bytes = 0;
  for (const auto& [bytes, value] : kernel.arguments) {
    require(bytes != 0, "a launch has all its arguments");
    if (value.empty()) local_bytes += bytes;
  }
  require(local_bytes <= local_memory_bytes, "a launch's local memory fits the device");
  require(kernel.group[0] != 0, "a launch has a group size");
  for (const auto& [start, allocation] : state().allocations)
    require(allocation.context != kernel.module->context || allocation.is_resident ||
                (kernel.indirect & flag_for(allocation.type)) != 0,
            "what a kernel could reach is resident, or its kind is declared");

  return [kernel, groups](cl_command_queue queue) {
    const std::size_t global[] = {groups.groupCountX * kernel.group[0],
                                  groups.groupCountY * kernel.group[1],
                                  groups.groupCountZ * kernel.group[2]};
    std::unique_lock lock{state().mutex};
    for (cl_uint index = 0; const auto& argument : kernel.arguments)
      pass(kernel.kernel, index++, argument);
    require(clEnqueueNDRangeKernel(queue, kernel.kernel, 3, kernel.offset.data(), global,
                                   kernel.group.data(), 0, nullptr, nullptr) == CL_SUCCESS,
            "a launch has a shape that its kernel takes");
    lock.unlock();
    clFinish(queue);
  };
}

}  // namespace falx::test::level_zero

using namespace falx::test::level_zero;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FALX_EXPORT ze_result_t zeGetModuleProcAddrTable(ze_api_version_t, ze_module_dditable_t* table) {
  table->pfnCreate = entry<"zeModuleCreate", create_module>;
  table->pfnDestroy = entry<"zeModuleDestroy", destroy_module>;
  table->pfnGetNativeBinary = entry<"zeModuleGetNativeBinary", get_binary>;
  table->pfnGetKernelNames = entry<"zeModuleGetKernelNames", get_names>;
  return ZE_RESULT_SUCCESS;
}

FALX_EXPORT ze_result_t zeGetModuleBuildLogProcAddrTable(ze_api_version_t,
                                                         ze_module_build_log_dditable_t* table) {
  table->pfnDestroy = entry<"zeModuleBuildLogDestroy", destroy<_ze_module_build_log_handle_t>>;
  table->pfnGetString = entry<"zeModuleBuildLogGetString", read_log>;
  return ZE_RESULT_SUCCESS;
}

FALX_EXPORT ze_result_t zeGetKernelProcAddrTable(ze_api_version_t, ze_kernel_dditable_t* table) {
  table->pfnCreate = entry<"zeKernelCreate", create_kernel>;
  table->pfnDestroy = entry<"zeKernelDestroy", destroy_kernel>;
  table->pfnGetName = entry<"zeKernelGetName", get_name>;
  table->pfnGetProperties = entry<"zeKernelGetProperties", describe_kernel>;
  table->pfnSetArgumentValue = exclusive<"zeKernelSetArgumentValue", set_argument>;
  table->pfnSetGroupSize = exclusive<"zeKernelSetGroupSize", set_group>;
  table->pfnSuggestGroupSize = entry<"zeKernelSuggestGroupSize", suggest_group>;
  table->pfnSetIndirectAccess = exclusive<"zeKernelSetIndirectAccess", set_indirect>;
  return ZE_RESULT_SUCCESS;
}

FALX_EXPORT ze_result_t zeGetKernelExpProcAddrTable(ze_api_version_t,
                                                    ze_kernel_exp_dditable_t* table) {
  table->pfnSetGlobalOffsetExp = exclusive<"zeKernelSetGlobalOffsetExp", set_offset>;
  return ZE_RESULT_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
