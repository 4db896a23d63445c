#pragma once

#include "common/spirv_kernel.hpp"
#include "device.hpp"
#include "module.hpp"

namespace falx::level_zero {

/// An image's SPIR-V, built for one device.
class Kernel final : public common::SpirvKernel {
public:
  Kernel(const Device& device, const KernelImage* image);

  ze_module_handle_t module() const { return module_.get(); }
  ze_kernel_handle_t handle() const { return kernel_.get(); }

  /// A kernel holds the arguments of its next launch, so this is held from `prepare` to that.
  std::mutex& arguments_mutex() { return arguments_mutex_; }
  ze_group_count_t prepare(const common::LaunchPlan& plan);

private:
  Shared<ze_module_handle_t> build() const;
  std::size_t count_sub_groups(const common::Sizes& group, int dimensions) const override;

  const Device& device_;
  Shared<ze_module_handle_t> module_;
  Shared<ze_kernel_handle_t> kernel_;
  std::size_t sub_group_size_ = 0;
  std::mutex arguments_mutex_;
};

}  // namespace falx::level_zero
