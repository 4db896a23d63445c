#include "kernel.hpp"

#include "common/binary_cache.hpp"
#include "device_info.hpp"

namespace falx::level_zero {

Kernel::Kernel(const Device& device, const KernelImage* image)
    : SpirvKernel{device.info(), image}, device_{device}, module_{build()} {
  const bool has_sub_groups = device.info().spirv.value_or(spirv::Dialect{}).sub_groups;
  kernel_ = create_kernel(module_, choose_entry(!has_sub_groups));
  allow_indirect_access(handle());
  const ze_kernel_properties_t own = properties_of(handle());
  sub_group_size_ = own.maxSubgroupSize;
  set_limits(level_zero::max_group_size(own, device.info()),
             group_limits(device.driver()).maxSharedLocalMemory);
}

Shared<ze_module_handle_t> Kernel::build() const {
  const common::CachedBinary cached{image(), device_.info(), "level-zero"};
  if (const std::string binary = cached.read(); !binary.empty())
    if (auto module = build_module(device_.driver(), ZE_MODULE_FORMAT_NATIVE, binary).module)
      return module;
  const Built built = build_module(device_.driver(), ZE_MODULE_FORMAT_IL_SPIRV, spirv());
  check(built.result, "build " + subject(), built.log);
  cached.store(bytes_of(api().zeModuleGetNativeBinary, built.module.get()));
  return built.module;
}

/// A driver may start a sub-group at each row of the group.
std::size_t Kernel::count_sub_groups(const common::Sizes& group, int) const {
  if (sub_group_size_ == 0) return 0;
  return (group[0] + sub_group_size_ - 1) / sub_group_size_ * group[1] * group[2];
}

ze_group_count_t Kernel::prepare(const common::LaunchPlan& plan) {
  plan.set_arguments([&](spirv::Parameter parameter, std::size_t bytes, const void* value) {
    if (const ze_result_t result =
            api().zeKernelSetArgumentValue(handle(), parameter, bytes, value))
      check(result, "launch " + subject());
  });
  return set_shape(handle(), device_.driver(), plan.padded, plan.group, plan.shape.offset);
}

}  // namespace falx::level_zero
