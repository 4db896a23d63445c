#include "spirv_kernel.hpp"

#include "codegen/spirv/instructions.hpp"
#include "runtime/error.hpp"

#include <falx/builtins.hpp>

#include <atomic>
#include <bit>
#include <cstdlib>
#include <mutex>

namespace falx::common {
namespace {

std::size_t round_up(std::size_t value, std::size_t unit) {
  return (value + unit - 1) / unit * unit;
}

std::size_t volume(std::span<const std::size_t, 3> extent) {
  return extent[0] * extent[1] * extent[2];
}

/// The largest of a few sizes that gives every compute unit some groups. There are few because
/// PoCL compiles a kernel anew for each.
std::size_t group_size_for(std::size_t items, const backend::DeviceInfo& device) {
  const std::size_t smallest = device.type == backend::DeviceType::cpu ? 4 : 32;
  std::size_t size = 256;
  while (size > smallest && items / size < device.compute_units) size /= 8;
  return size;
}

/// A driver's compiler makes static objects in its first build, and hangs or crashes once exit
/// has destroyed them. A handler that is registered after that build runs just before.
std::atomic<bool> compilers_are_gone = false;

void watch_for_exit() {
  static std::once_flag registered;
  std::call_once(registered, [] { std::atexit([] { compilers_are_gone = true; }); });
}

const KernelImage& required(const KernelImage* image, const backend::DeviceInfo& device) {
  if (image) return *image;
  fail(sycl::errc::kernel_not_supported,
       text("cannot launch a kernel on '", device.name,
            "': its file was compiled without Falx's plugin, so it has no SPIR-V. Compile it "
            "with falx++, or run it with FALX_BACKEND=host."));
}

}  // namespace

void describe_lockstep(backend::DeviceInfo& device) {
  device.sub_group_sizes = {1, 2, 4, 8, 16, 32};
  device.max_sub_groups = device.max_group_size;
  const std::uint64_t reserved =
      spirv::exchange_bytes(device.max_group_size) + local_memory_alignment;
  device.local_memory_bytes -= std::min(reserved, device.local_memory_bytes);
}

SpirvKernel::SpirvKernel(const backend::DeviceInfo& device, const KernelImage* image)
    : device_{device}, image_{required(image, device)} {
  if (spirv().empty())
    fail(sycl::errc::kernel_not_supported,
         text("cannot launch ", subject(), ": it has no SPIR-V (", image_.read(image_.spirv_error),
              "). FALX_BACKEND=host runs it without."));

  if (compilers_are_gone)
    fail(sycl::errc::runtime, text("cannot build ", subject(),
                                   ": the program is exiting, and the driver's compiler has "
                                   "shut down. Launch the kernel once before main returns."));
}

std::string SpirvKernel::subject() const {
  return text("'", image_.read(image_.name), "' on '", device_.name, "'");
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

Extent SpirvKernel::group_for(const LaunchShape& shape) const {
  Extent group{shape.local[0], shape.local[1], shape.local[2]};
  if (shape.kind == KernelKind::nd_range) return group;
  if (image_.required_group_size[0] != 0) {
    for (std::size_t axis = 0; axis < group.size(); ++axis)
      group[axis] = std::max(image_.required_group_size[axis], 1U);
    return group;
  }
  if (shape.kind == KernelKind::single_task) return group;

  std::size_t room = std::min(group_size_for(volume(shape.global), device_), max_group_size_);
  for (int axis = 0; axis < shape.dimensions; ++axis) {
    const std::size_t limit = std::bit_floor(std::min(room, device_.max_group_extent[axis]));
    group[axis] = std::bit_ceil(std::min(shape.global[axis], limit));
    room /= group[axis];
  }
  return group;
}

void SpirvKernel::lay_out_local_memory(LaunchPlan& plan) const {
  const auto append = [&](std::size_t size) {
    const std::size_t offset = round_up(plan.local_bytes, local_memory_alignment);
    plan.local_bytes = offset + size;
    return offset;
  };
  const std::size_t items = volume(plan.group);
  plan.arguments.scratch_offset = plan.local_bytes;
  if (image_.scratch_bytes != 0) {
    const std::size_t size = spirv::lockstep_sub_group_size(image_);
    const std::size_t sub_groups = lockstep_ ? round_up(items, size) / size
                                             : count_sub_groups(plan.group, plan.shape.dimensions);
    plan.arguments.scratch_offset =
        append(image_.scratch_bytes * (sub_groups != 0 ? sub_groups : items));
  }
  if (lockstep_) plan.arguments.exchange_offset = append(spirv::exchange_bytes(items));
  if (plan.local_bytes > max_local_bytes_)
    fail(sycl::errc::memory_allocation,
         text("cannot launch ", subject(), ": with its group functions it needs ", plan.local_bytes,
              " bytes of local memory, and the device has ", max_local_bytes_,
              ". Use smaller local accessors or work-groups."));
  plan.local_bytes = std::max<std::size_t>(plan.local_bytes, 1);  // Drivers refuse an empty one.
}

LaunchPlan SpirvKernel::plan(const backend::Launch& launch) const {
  LaunchPlan plan{launch.shape, group_for(launch.shape), {}, launch.local_bytes, {}, {}};
  for (std::size_t axis = 0; axis < plan.padded.size(); ++axis) {
    plan.arguments.global_size[axis] = launch.shape.global[axis];
    plan.padded[axis] = round_up(launch.shape.global[axis], plan.group[axis]);
  }
  lay_out_local_memory(plan);
  if (spirv::closure_by_value(image_)) plan.closure = launch.closure;
  return plan;
}

}  // namespace falx::common
