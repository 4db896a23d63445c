// The modules and kernels that are the user's own.
#include "interop.hpp"
#include "kernel.hpp"
#include "runtime/error.hpp"
#include "stream.hpp"

#include <numeric>

namespace falx::level_zero {
namespace {

using backend::NativeArgument;

void set_argument(ze_kernel_handle_t kernel, const NativeArgument& argument) {
  const ze_result_t result =
      argument.kind == NativeArgument::Kind::pointer
          ? api().zeKernelSetArgumentValue(kernel, argument.index, sizeof(void*),
                                           static_cast<const void*>(&argument.data))
          : api().zeKernelSetArgumentValue(kernel, argument.index, argument.bytes, argument.data);
  if (result != ZE_RESULT_SUCCESS)
    check(result, text("set argument ", argument.index, " of '", name_of(kernel), "'"));
}

common::Sizes group_for(ze_kernel_handle_t kernel, const LaunchShape& shape) {
  if (shape.kind != KernelKind::range) return std::to_array(shape.local);
  const ze_kernel_properties_t own = properties_of(kernel);
  std::uint32_t group[] = {own.requiredGroupSizeX, own.requiredGroupSizeY, own.requiredGroupSizeZ};
  if (group[0] == 0) {
    // Any group that divides this part divides the whole.
    const auto part = [&](int axis) -> std::uint32_t {
      return shape.global[axis] <= UINT32_MAX ? shape.global[axis]
                                              : std::gcd(shape.global[axis], std::size_t{1} << 31);
    };
    check(api().zeKernelSuggestGroupSize(kernel, part(0), part(1), part(2), &group[0], &group[1],
                                         &group[2]),
          "choose a group's size");
  }
  return {group[0], group[1], group[2]};
}

}  // namespace

backend::Native Interop::build(const backend::ProgramSource& source, const backend::Device& device,
                               std::string& log) {
  const Built built = build_module(static_cast<const Device&>(device).driver(),
                                   ZE_MODULE_FORMAT_IL_SPIRV, source.bytes, source.options);
  check(built.result, "build a module", built.log);
  log += built.log;
  return built.module;
}

std::vector<std::string> Interop::kernel_names(void* program) {
  const auto names = list_of<const char*>(nullptr, api().zeModuleGetKernelNames,
                                          static_cast<ze_module_handle_t>(program));
  return {names.begin(), names.end()};
}

backend::Native Interop::create_kernel(const Native& program, const std::string& name) {
  return level_zero::create_kernel(program, name.c_str());
}

void* Interop::kernel_of(const backend::Kernel& kernel) {
  return static_cast<const Kernel&>(kernel).handle();
}

void* Interop::program_of(const backend::Kernel& kernel) {
  return static_cast<const Kernel&>(kernel).module();
}

backend::NativeKernelFacts Interop::describe_kernel(void* kernel) {
  auto* handle = static_cast<ze_kernel_handle_t>(kernel);
  const ze_kernel_properties_t own = properties_of(handle);
  const std::string attributes =
      own.requiredGroupSizeX == 0 ? ""
                                  : text("reqd_work_group_size(", own.requiredGroupSizeX, ',',
                                         own.requiredGroupSizeY, ',', own.requiredGroupSizeZ, ')');
  return {name_of(handle), attributes, own.numKernelArgs, nullptr};
}

backend::NativeKernelLimits Interop::limits_of_kernel(void* kernel, const backend::Device& device) {
  const ze_kernel_properties_t own = properties_of(static_cast<ze_kernel_handle_t>(kernel));
  return {
      .max_group_size = max_group_size(own, device.info()),
      .preferred_group_multiple = own.maxSubgroupSize,
      .private_bytes = own.privateMemSize,
      .required_group_size = {own.requiredGroupSizeX, own.requiredGroupSizeY,
                              own.requiredGroupSizeZ},
      .max_sub_groups = own.maxNumSubgroups,
      .required_sub_groups = own.requiredNumSubGroups,
      .sub_group_size = own.maxSubgroupSize,
  };
}

backend::Ticket Interop::launch(backend::Stream& stream, const backend::NativeLaunch& launch,
                                std::shared_ptr<backend::Timing> timing) {
  auto& own = static_cast<Stream&>(stream);
  auto* kernel = static_cast<ze_kernel_handle_t>(launch.kernel);
  const auto enqueue = [&](common::Lease&) {
    const std::lock_guard lock{arguments_mutex_};
    for (const NativeArgument& argument : launch.arguments) set_argument(kernel, argument);
    allow_indirect_access(kernel);
    return own.enqueue_prepared(kernel,
                                set_shape(kernel, own.device().driver(), launch.shape.global,
                                          group_for(kernel, launch.shape), launch.shape.offset));
  };
  return own.add(enqueue, std::move(timing));
}

}  // namespace falx::level_zero
