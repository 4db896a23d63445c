#include "kernel.hpp"

#include "pocl.hpp"
#include "runtime/error.hpp"

#include <falx/builtins.hpp>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <cstring>

namespace falx::opencl {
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

}  // namespace

Kernel::Kernel(const Device& device, const KernelImage& image) : device_{device}, image_{image} {
  build();
  const DriverDevice& driver = device.driver();
  cl_int status = CL_SUCCESS;
  lockstep_ = needs_lockstep(driver) &&
              query_text(api().clGetProgramInfo, program_.get(), CL_PROGRAM_KERNEL_NAMES)
                  .contains(spirv::lockstep_entry);
  const char* entry = lockstep_ ? spirv::lockstep_entry : spirv::native_entry;
  kernel_.reset(api().clCreateKernel(program_.get(), entry, &status));
  check(status, "create the kernel " + subject());
  device.memory().allow_indirect_access(kernel_.get());
  max_group_size_ = query<std::size_t>(api().clGetKernelWorkGroupInfo, kernel_.get(), driver.id,
                                       CL_KERNEL_WORK_GROUP_SIZE);
  max_group_size_ =
      std::min(max_group_size_, stack_limited_group_size(driver, image.read(image.spirv)));
  if (max_group_size_ == 0)
    fail(sycl::errc::kernel_not_supported,
         text("cannot launch ", subject(),
              ": its local variables are too large for the device. "
              "Keep large arrays in USM or in a buffer."));
  max_local_bytes_ = driver.get<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
}

std::string Kernel::subject() const {
  return text("'", image_.read(image_.name), "' on '", device_.info().name, "'");
}

void Kernel::build() {
  const std::string_view words = image_.read(image_.spirv);
  if (words.empty())
    fail(sycl::errc::kernel_not_supported,
         text("cannot launch ", subject(), ": it has no SPIR-V (", image_.read(image_.spirv_error),
              "). FALX_BACKEND=host runs it without."));

  if (compilers_are_gone)
    fail(sycl::errc::runtime, text("cannot build ", subject(),
                                   ": the program is exiting, and the driver's compiler has "
                                   "shut down. Launch the kernel once before main returns."));

  const DriverDevice& driver = device_.driver();
  cl_int status = CL_SUCCESS;
  program_.reset(
      api().clCreateProgramWithIL(driver.context->get(), words.data(), words.size(), &status));
  if (program_) status = api().clBuildProgram(program_.get(), 1, &driver.id, "", nullptr, nullptr);
  watch_for_exit();
  if (status == CL_SUCCESS) return;
  const std::string log = program_ ? query_text(api().clGetProgramBuildInfo, program_.get(),
                                                driver.id, CL_PROGRAM_BUILD_LOG)
                                   : "";
  fail(sycl::errc::build,
       text("the OpenCL driver could not build ", subject(), " (", describe(status),
            "). Try a newer driver, or FALX_BACKEND=host.", log.empty() ? "" : " Its log:\n", log),
       status);
}

Kernel::Extent Kernel::group_for(const LaunchShape& shape) const {
  Extent group{shape.local[0], shape.local[1], shape.local[2]};
  if (shape.kind == KernelKind::nd_range) return group;
  if (image_.required_group_size[0] != 0) {
    for (std::size_t axis = 0; axis < group.size(); ++axis)
      group[axis] = std::max(image_.required_group_size[axis], 1U);
    return group;
  }
  if (shape.kind == KernelKind::single_task) return group;

  const backend::DeviceInfo& device = device_.info();
  std::size_t room = std::min(group_size_for(volume(shape.global), device), max_group_size_);
  for (int axis = 0; axis < shape.dimensions; ++axis) {
    const std::size_t limit = std::bit_floor(std::min(room, device.max_group_extent[axis]));
    group[axis] = std::bit_ceil(std::min(shape.global[axis], limit));
    room /= group[axis];
  }
  return group;
}

std::size_t Kernel::count_sub_groups(const Extent& group, int dimensions) const {
  if (lockstep_) {
    const std::size_t size = spirv::lockstep_sub_group_size(image_);
    return round_up(volume(group), size) / size;
  }
  const auto count = query<std::size_t>(api().clGetKernelSubGroupInfo, kernel_.get(),
                                        device_.driver().id, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
                                        dimensions * sizeof(std::size_t), group.data());
  return count != 0 ? count : volume(group);
}

std::size_t Kernel::lay_out_local_memory(const backend::Launch& launch, const Extent& group,
                                         spirv::LaunchArguments& arguments) const {
  std::size_t bytes = launch.local_bytes;
  const auto append = [&](std::size_t size) {
    const std::size_t offset = round_up(bytes, local_memory_alignment);
    bytes = offset + size;
    return offset;
  };
  arguments.scratch_offset = bytes;
  if (image_.scratch_bytes != 0)
    arguments.scratch_offset =
        append(image_.scratch_bytes * count_sub_groups(group, launch.shape.dimensions));
  if (lockstep_) arguments.exchange_offset = append(spirv::exchange_bytes(volume(group)));
  if (bytes > max_local_bytes_)
    fail(sycl::errc::memory_allocation,
         text("cannot launch ", subject(), ": with its group functions it needs ", bytes,
              " bytes of local memory, and the device has ", max_local_bytes_,
              ". Use smaller local accessors or work-groups."));
  return std::max<std::size_t>(bytes, 1);  // OpenCL refuses an empty one.
}

Owned<cl_event> Kernel::enqueue(cl_command_queue queue, const backend::Launch& launch,
                                spirv::LaunchArguments arguments) {
  const LaunchShape& shape = launch.shape;
  const Extent group = group_for(shape);
  Extent padded{};
  for (std::size_t axis = 0; axis < padded.size(); ++axis) {
    arguments.global_size[axis] = shape.global[axis];
    padded[axis] = round_up(shape.global[axis], group[axis]);
  }
  const std::size_t local_bytes = lay_out_local_memory(launch, group, arguments);

  const auto require = [&](cl_int status) {
    if (status != CL_SUCCESS) check(status, "launch " + subject());
  };
  const auto set = [&](spirv::Parameter parameter, std::size_t bytes, const void* value) {
    require(api().clSetKernelArg(kernel_.get(), parameter, bytes, value));
  };
  const std::lock_guard lock{arguments_mutex_};
  set(spirv::local_memory_parameter, local_bytes, nullptr);
  set(spirv::launch_parameter, sizeof arguments, &arguments);
  if (spirv::closure_by_value(image_)) {
    std::array<std::uint64_t, spirv::max_closure_by_value / 8> words;
    const std::size_t count = spirv::closure_words(image_);
    words[count - 1] = 0;
    std::memcpy(words.data(), launch.closure.data(), launch.closure.size());
    set(spirv::closure_parameter, count * 8, words.data());
  }
  cl_event event = nullptr;
  require(api().clEnqueueNDRangeKernel(queue, kernel_.get(), shape.dimensions, shape.offset,
                                       padded.data(), group.data(), 0, nullptr, &event));
  return Owned<cl_event>{event};
}

}  // namespace falx::opencl
