#include "driver_kernel.hpp"

#include "runtime/error.hpp"

#include <bit>

namespace falx::common {
namespace {

/// The largest of a few sizes that gives every compute unit some groups. There are few because
/// a kernel may be compiled anew for each.
std::size_t group_size_for(std::size_t items, const backend::DeviceInfo& device) {
  const bool is_cpu = device.type == backend::DeviceType::cpu;
  // A CPU pays for each group, and needs only enough of them to even out the load.
  constexpr std::size_t large = 2048;
  if (is_cpu && items / large >= std::size_t{64} * device.compute_units) return large;
  const std::size_t smallest = is_cpu ? 4 : 32;
  std::size_t size = 256;
  while (size > smallest && items / size < device.compute_units) size /= 8;
  return size;
}

const KernelImage& required(const KernelImage* image, const backend::DeviceInfo& device) {
  if (image) return *image;
  fail(sycl::errc::kernel_not_supported,
       text("cannot launch a kernel on '", device.name,
            "': its file was compiled without Falx's plugin, so it has no device code. Compile it "
            "with falx++, or run it with FALX_BACKEND=host."));
}

}  // namespace

DriverKernel::DriverKernel(const backend::DeviceInfo& device, const KernelImage* image)
    : device_{device}, image_{required(image, device)} {}

std::string DriverKernel::subject() const { return text("'", name(), "' on '", device_.name, "'"); }

void DriverKernel::check_local_memory(std::size_t needed, std::size_t available) const {
  if (needed <= available) return;
  fail(sycl::errc::memory_allocation,
       text("cannot launch ", subject(), ": with its group functions it needs ", needed,
            " bytes of local memory, and the device has ", available,
            ". Use smaller local accessors or work-groups."));
}

Sizes DriverKernel::group_for(const LaunchShape& shape, std::size_t longest_row) const {
  Sizes group{shape.local[0], shape.local[1], shape.local[2]};
  if (shape.kind == KernelKind::nd_range) return group;
  if (image_.required_group_size[0] != 0) {
    for (std::size_t axis = 0; axis < group.size(); ++axis)
      group[axis] = std::max(image_.required_group_size[axis], 1U);
    return group;
  }
  if (shape.kind == KernelKind::single_task) return group;

  std::size_t room = std::min(group_size_for(volume(shape.global), device_), max_group_size());
  for (int axis = 0; axis < shape.dimensions; ++axis) {
    const bool is_row = axis == 0 && volume(shape.global) != shape.global[0];
    const std::size_t limit = std::bit_floor(
        std::min({room, device_.max_group_extent[axis], is_row ? longest_row : room}));
    group[axis] = std::bit_ceil(std::min(shape.global[axis], limit));
    room /= group[axis];
  }
  return group;
}

}  // namespace falx::common
