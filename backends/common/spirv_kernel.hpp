// A kernel image's SPIR-V on any driver: which entry runs, in what groups, with what arguments.
#pragma once

#include "codegen/spirv/kernel_abi.hpp"
#include "driver_kernel.hpp"

#include <algorithm>

namespace falx::common {

/// Sets the sub-groups of a device whose kernels run in lockstep, and keeps back their memory.
void describe_lockstep(backend::DeviceInfo& device);

struct LaunchPlan {
  const LaunchShape& shape;
  Sizes group;
  Sizes padded;  ///< The global size, in whole groups.
  std::size_t local_bytes;
  spirv::LaunchArguments arguments;
  std::span<const std::byte> closure;  ///< Empty unless it is passed by value.

  /// Calls `set(parameter, bytes, value)` for each. Local memory has no value.
  template <typename Set>
  void set_arguments(Set set) const {
    set(spirv::local_memory_parameter, local_bytes, nullptr);
    set(spirv::launch_parameter, sizeof arguments, &arguments);
    if (closure.empty()) return;
    std::array<std::uint64_t, spirv::max_closure_by_value / 8> words;
    const std::size_t count = (closure.size() + 7) / 8;
    words[count - 1] = 0;
    std::ranges::copy(closure, reinterpret_cast<std::byte*>(words.data()));
    set(spirv::closure_parameter, count * 8, words.data());
  }
};

class SpirvKernel : public DriverKernel {
public:
  std::size_t max_group_size() const final { return max_group_size_; }
  bool takes_closure_by_value() const final { return spirv::closure_by_value(image()); }

  LaunchPlan plan(const backend::Launch& launch, const StagedAddresses& staged) const;

protected:
  /// Throws unless there is SPIR-V, and a driver can still build it.
  SpirvKernel(const backend::DeviceInfo& device, const KernelImage* source);

  std::string_view spirv() const { return image().read(image().spirv); }
  /// Call it once the driver has built the module.
  const char* choose_entry(bool needs_lockstep);
  void set_limits(std::size_t group_size, std::uint64_t local_bytes);

private:
  /// Of the driver's own sub-groups; 0 if it cannot tell.
  virtual std::size_t count_sub_groups(const Sizes& group, int dimensions) const = 0;

  void lay_out_local_memory(LaunchPlan& plan) const;

  bool lockstep_ = false;
  std::size_t max_group_size_ = 0;
  std::uint64_t max_local_bytes_ = 0;
};

}  // namespace falx::common
