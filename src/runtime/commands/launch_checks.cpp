#include "runtime/commands/launch_checks.hpp"

#include "runtime/error.hpp"
#include "runtime/kernels/compatibility.hpp"
#include "runtime/kernels/sizes.hpp"

#include <algorithm>

namespace falx {
namespace {

using sycl::errc;

template <typename... Parts>
[[noreturn, gnu::cold]] void refuse(const LaunchRequest& request, errc code, const Parts&... why) {
  fail(code, text("cannot launch '", request.kernel.name(), "' on '", request.device.info().name,
                  "': ", why...));
}

void check_arguments(const LaunchRequest& request) {
  if (request.has_local_accessor && request.shape.kind != KernelKind::nd_range) {
    refuse(request, errc::kernel_argument,
           "it captures a local_accessor, and only work-groups have local memory. Launch it over "
           "an nd_range.");
  }
  const std::size_t limit = request.device.info().max_closure_bytes;
  if (request.closure_bytes > limit) {
    refuse(request, errc::kernel_argument, "it captures ", request.closure_bytes,
           " bytes, and the device allows ", limit, ". Pass large data through USM or a buffer.");
  }
}

void check_global_range(const LaunchRequest& request) {
  const LaunchShape& shape = request.shape;
  bool too_large = product(shape.global) > PTRDIFF_MAX;
  for (int axis = 0; axis < 3; ++axis) {
    too_large |= shape.offset[axis] > SIZE_MAX - shape.global[axis];
  }
  if (too_large) {
    refuse(request, errc::nd_range, "its range, ", spell(shape.global, shape.dimensions),
           ", has more work-items than can be numbered. Check whether a negative number became "
           "a size.");
  }
}

void check_group_size(const LaunchRequest& request, std::size_t limit, const char* limited_by,
                      const char* remedy) {
  const LaunchShape& shape = request.shape;
  if (product(shape.local) > limit) {
    refuse(request, errc::nd_range, "its work-group has ", product(shape.local), " items (",
           spell(shape.local, shape.dimensions), "), and ", limited_by, " allows ", limit,
           ". Use a smaller local range", remedy);
  }
}

void check_local_range(const LaunchRequest& request) {
  const LaunchShape& shape = request.shape;
  const auto& info = request.device.info();
  const auto local = [&] { return spell(shape.local, shape.dimensions); };

  if (std::ranges::contains(shape.local, 0)) {
    refuse(request, errc::nd_range, "its local range, ", local(),
           ", is empty. Give each dimension a size of at least 1.");
  }
  check_group_size(request, info.max_group_size, "the device",
                   "; info::device::max_work_group_size gives the limit.");
  if (!std::ranges::equal(shape.local, info.max_group_extent, std::less_equal<>())) {
    refuse(request, errc::nd_range, "its local range is ", local(), ", and the device allows ",
           spell(info.max_group_extent, shape.dimensions),
           ". Keep within info::device::max_work_item_sizes.");
  }
  for (int axis = 0; axis < shape.dimensions; ++axis) {
    if (shape.global[axis] % shape.local[axis] != 0) {
      refuse(request, errc::nd_range, "its global range, ", spell(shape.global, shape.dimensions),
             ", is not a multiple of its local range, ", local(),
             ". Round the global range up, and skip the extra work-items in the kernel.");
    }
  }

  const KernelImage* image = request.kernel.image();
  const auto is_met = [](std::size_t wanted, std::size_t size) {
    return wanted == 0 || wanted == size;
  };
  if (image != nullptr && !std::ranges::equal(image->required_group_size, shape.local, is_met)) {
    refuse(request, errc::nd_range, "its local range is ", local(),
           ", and its reqd_work_group_size is ",
           spell(image->required_group_size, shape.dimensions), ". Make them the same.");
  }
}

void check_local_memory(const LaunchRequest& request) {
  const std::uint64_t limit = request.device.info().local_memory_bytes;
  if (request.local_bytes > limit) {
    refuse(request, errc::memory_allocation, "its local accessors and variables take ",
           request.local_bytes, " bytes, and the device has ", limit,
           ". Use smaller ones; info::device::local_mem_size gives the limit.");
  }
}

}  // namespace

backend::Kernel* check_and_load(const LaunchRequest& request) {
  if (const KernelImage* image = request.kernel.image()) {
    if (const auto why = find_incompatibility(*image, request.device))
      refuse(request, errc::kernel_not_supported, *why);
  }
  check_arguments(request);
  if (std::ranges::contains(request.shape.global, 0)) return nullptr;

  check_global_range(request);
  if (request.shape.kind != KernelKind::nd_range) return &request.kernel.on(request.device);

  check_local_range(request);
  check_local_memory(request);
  backend::Kernel& kernel = request.kernel.on(request.device);
  check_group_size(request, kernel.max_group_size(), "this kernel",
                   ", or smaller arrays in the kernel; "
                   "info::kernel_device_specific::work_group_size gives the limit.");
  return &kernel;
}

}  // namespace falx
