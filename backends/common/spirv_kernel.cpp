#include "spirv_kernel.hpp"

#include "codegen/spirv/instructions.hpp"
#include "runtime/error.hpp"
#include "runtime/rounding.hpp"

#include <falx/builtins.hpp>

#include <atomic>
#include <cstdlib>
#include <mutex>

namespace falx::common {
namespace {

/// A driver's compiler makes static objects in its first build, and hangs or crashes once exit
/// has destroyed them. A handler that is registered after that build runs just before.
std::atomic<bool> compilers_are_gone = false;

void watch_for_exit() {
  static std::once_flag registered;
  std::call_once(registered, [] { std::atexit([] { compilers_are_gone = true; }); });
}

}  // namespace

void describe_lockstep(backend::DeviceInfo& device) {
  device.sub_group_sizes = {1, 2, 4, 8, 16, 32};
  device.max_sub_groups = device.max_group_size;
  const std::uint64_t reserved =
      spirv::exchange_bytes(device.max_group_size) + local_memory_alignment;
  device.local_memory_bytes -= std::min(reserved, device.local_memory_bytes);
}

SpirvKernel::SpirvKernel(const backend::DeviceInfo& device, const KernelImage* source)
    : DriverKernel{device, source} {
  if (spirv().empty())
    fail(sycl::errc::kernel_not_supported,
         text("cannot launch ", subject(), ": it has no SPIR-V (",
              image().read(image().spirv_error), "). FALX_BACKEND=host runs it without."));

  if (compilers_are_gone)
    fail(sycl::errc::runtime, text("cannot build ", subject(),
                                   ": the program is exiting, and the driver's compiler has "
                                   "shut down. Launch the kernel once before main returns."));
}

const char* SpirvKernel::choose_entry(bool needs_lockstep) {
  watch_for_exit();
  lockstep_ = needs_lockstep && spirv::has_entry(spirv(), spirv::lockstep_entry);
  return lockstep_ ? spirv::lockstep_entry : spirv::native_entry;
}

void SpirvKernel::set_limits(std::size_t group_size, std::uint64_t local_bytes) {
  max_group_size_ = group_size;
  max_local_bytes_ = local_bytes;
  if (max_group_size_ == 0)
    fail(sycl::errc::kernel_not_supported,
         text("cannot launch ", subject(),
              ": its local variables are too large for the device. "
              "Keep large arrays in USM or in a buffer."));
}

void SpirvKernel::lay_out_local_memory(LaunchPlan& plan) const {
  const auto append = [&](std::size_t size) {
    const std::size_t offset = round_up(plan.local_bytes, local_memory_alignment);
    plan.local_bytes = offset + size;
    return offset;
  };
  const std::size_t items = volume(plan.group);
  plan.arguments.scratch_offset = plan.local_bytes;
  if (image().scratch_bytes != 0) {
    const std::size_t size = spirv::lockstep_sub_group_size(image());
    const std::size_t sub_groups = lockstep_ ? round_up(items, size) / size
                                             : count_sub_groups(plan.group, plan.shape.dimensions);
    plan.arguments.scratch_offset =
        append(image().scratch_bytes * (sub_groups != 0 ? sub_groups : items));
  }
  if (lockstep_) plan.arguments.exchange_offset = append(spirv::exchange_bytes(items));
  check_local_memory(plan.local_bytes, max_local_bytes_);
  plan.local_bytes = std::max<std::size_t>(plan.local_bytes, 1);  // Drivers refuse an empty one.
}

LaunchPlan SpirvKernel::plan(const backend::Launch& launch, const StagedAddresses& staged) const {
  LaunchPlan plan{
      launch.shape, group_for(launch.shape, max_group_size_), {}, launch.local_bytes, {}, {}};
  for (std::size_t axis = 0; axis < plan.padded.size(); ++axis) {
    plan.arguments.global_size[axis] = launch.shape.global[axis];
    plan.padded[axis] = round_up(launch.shape.global[axis], plan.group[axis]);
  }
  plan.arguments.closure_address = staged.closure;
  plan.arguments.trap_address = staged.trap_flag;
  lay_out_local_memory(plan);
  if (takes_closure_by_value()) plan.closure = launch.closure;
  return plan;
}

}  // namespace falx::common
