#include "module.hpp"

#include "runtime/error.hpp"

namespace falx::level_zero {
namespace {

/// Without the zero that ends it.
std::string up_to_zero(std::string bytes) {
  bytes.resize(std::min(bytes.find('\0'), bytes.size()));
  return bytes;
}

}  // namespace

Built build_module(const DriverDevice& device, ze_module_format_t format, std::string_view bytes,
                   const std::string& options) {
  auto settings = structure<ze_module_desc_t>(ZE_STRUCTURE_TYPE_MODULE_DESC);
  settings.format = format;
  settings.inputSize = bytes.size();
  settings.pInputModule = reinterpret_cast<const std::uint8_t*>(bytes.data());
  settings.pBuildFlags = options.c_str();
  ze_module_handle_t module = nullptr;
  ze_module_build_log_handle_t log = nullptr;
  Built built{
      {}, api().zeModuleCreate(device.context->get(), device.id, &settings, &module, &log), {}};
  if (log) {
    built.log = up_to_zero(bytes_of(api().zeModuleBuildLogGetString, log));
    api().zeModuleBuildLogDestroy(log);
  }
  if (built.result == ZE_RESULT_SUCCESS) built.module = {module, api().zeModuleDestroy};
  return built;
}

Shared<ze_kernel_handle_t> create_kernel(const std::shared_ptr<void>& module, const char* name) {
  auto settings = structure<ze_kernel_desc_t>(ZE_STRUCTURE_TYPE_KERNEL_DESC);
  settings.pKernelName = name;
  ze_kernel_handle_t kernel = nullptr;
  check(api().zeKernelCreate(static_cast<ze_module_handle_t>(module.get()), &settings, &kernel),
        text("create the kernel '", name, "'"));
  return {kernel, [module](ze_kernel_handle_t used) { api().zeKernelDestroy(used); }};
}

ze_kernel_properties_t properties_of(ze_kernel_handle_t kernel) {
  return properties(api().zeKernelGetProperties, kernel, ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES);
}

std::string name_of(ze_kernel_handle_t kernel) {
  return up_to_zero(bytes_of(api().zeKernelGetName, kernel));
}

std::size_t max_group_size(const ze_kernel_properties_t& kernel,
                           const backend::DeviceInfo& device) {
  const std::size_t items = std::size_t{kernel.maxNumSubgroups} * kernel.maxSubgroupSize;
  return items != 0 ? std::min(items, device.max_group_size) : device.max_group_size;
}

void allow_indirect_access(ze_kernel_handle_t kernel) {
  check(api().zeKernelSetIndirectAccess(kernel, ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST |
                                                    ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
                                                    ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED),
        "let a kernel reach USM allocations");
}

ze_group_count_t set_shape(ze_kernel_handle_t kernel, const DriverDevice& device,
                           std::span<const std::size_t, 3> global,
                           std::span<const std::size_t, 3> group,
                           std::span<const std::size_t, 3> offset) {
  std::uint32_t counts[3];
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (group[axis] == 0 || global[axis] % group[axis] != 0)
      fail(sycl::errc::nd_range, text("a global range of ", global[axis], " is not a multiple of ",
                                      "the local range, ", group[axis], ". Round it up."));
    if (std::max({global[axis] / group[axis], group[axis], offset[axis]}) > UINT32_MAX)
      fail(sycl::errc::nd_range,
           "Level Zero counts work-groups and offsets in 32 bits. Launch the range in parts.");
    if (offset[axis] != 0 && !device.has_global_offsets)
      fail(sycl::errc::feature_not_supported,
           "this Level Zero driver cannot launch with an offset. Add it in the kernel.");
    counts[axis] = global[axis] / group[axis];
  }
  check(api().zeKernelSetGroupSize(kernel, group[0], group[1], group[2]), "set a group's size");
  if (device.has_global_offsets)
    check(api().zeKernelSetGlobalOffsetExp(kernel, offset[0], offset[1], offset[2]),
          "set an offset");
  return {counts[0], counts[1], counts[2]};
}

}  // namespace falx::level_zero
