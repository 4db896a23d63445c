// Modules, and the calls that launch any kernel of one.
#pragma once

#include "common/spirv_kernel.hpp"
#include "driver.hpp"

namespace falx::level_zero {

struct Built {
  Shared<ze_module_handle_t> module;  ///< Null unless `result` is success.
  ze_result_t result;
  std::string log;
};

Built build_module(const DriverDevice& device, ze_module_format_t format, std::string_view bytes,
                   const std::string& options = {});

/// It keeps its module alive.
Shared<ze_kernel_handle_t> create_kernel(const std::shared_ptr<void>& module, const char* name);
ze_kernel_properties_t properties_of(ze_kernel_handle_t kernel);
std::string name_of(ze_kernel_handle_t kernel);
std::size_t max_group_size(const ze_kernel_properties_t& kernel, const backend::DeviceInfo& device);

/// Lets it reach every allocation, through pointers that the driver never sees.
void allow_indirect_access(ze_kernel_handle_t kernel);

/// Sets the group size and the offset of the kernel's next launch, and gives its groups.
ze_group_count_t set_shape(ze_kernel_handle_t kernel, const DriverDevice& device,
                           std::span<const std::size_t, 3> global,
                           std::span<const std::size_t, 3> group,
                           std::span<const std::size_t, 3> offset);

}  // namespace falx::level_zero
