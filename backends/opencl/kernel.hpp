#pragma once

#include "common/spirv_kernel.hpp"
#include "device.hpp"

namespace falx::opencl {

/// An image's SPIR-V, built for one device.
class Kernel final : public common::SpirvKernel {
public:
  Kernel(const Device& device, const KernelImage* image);

  cl_program program() const { return program_.get(); }
  cl_kernel handle() const { return kernel_.get(); }

  Owned<cl_event> enqueue(cl_command_queue queue, const common::LaunchPlan& plan,
                          common::Lease& lease);

private:
  void build();
  bool load_binary(const std::string& binary);
  void compile();
  bool was_miscompiled() const;
  std::size_t count_sub_groups(const common::Sizes& group, int dimensions) const override;

  const Device& device_;
  Owned<cl_program> program_;
  Owned<cl_kernel> kernel_;

  std::mutex arguments_mutex_;  ///< A cl_kernel holds the arguments of its next launch.
  Declared declared_{};
};

}  // namespace falx::opencl
