#pragma once

#include "codegen/spirv/kernel_abi.hpp"
#include "device.hpp"

namespace falx::opencl {

/// An image's SPIR-V, built for one device.
class Kernel final : public backend::Kernel {
public:
  Kernel(const Device& device, const KernelImage& image);

  std::size_t max_group_size() const override { return max_group_size_; }
  const KernelImage& image() const { return image_; }
  cl_kernel handle() const { return kernel_.get(); }

  /// "'name' on 'device'", for a message.
  std::string subject() const;

  /// The caller has set the addresses in `arguments`.
  Owned<cl_event> enqueue(cl_command_queue queue, const backend::Launch& launch,
                          spirv::LaunchArguments arguments);

private:
  using Extent = std::array<std::size_t, 3>;

  void build();
  Extent group_for(const LaunchShape& shape) const;
  std::size_t count_sub_groups(const Extent& group, int dimensions) const;
  /// Sets the offsets in `arguments`, and returns the size of the whole.
  std::size_t lay_out_local_memory(const backend::Launch& launch, const Extent& group,
                                   spirv::LaunchArguments& arguments) const;

  const Device& device_;
  const KernelImage& image_;
  Owned<cl_program> program_;
  Owned<cl_kernel> kernel_;
  bool lockstep_ = false;
  std::size_t max_group_size_ = 0;
  std::uint64_t max_local_bytes_ = 0;
  std::mutex arguments_mutex_;  ///< A cl_kernel holds the arguments of its next launch.
};

}  // namespace falx::opencl
