#include "kernel.hpp"

#include "common/binary_cache.hpp"
#include "device_info.hpp"
#include "intel_cpu.hpp"
#include "pocl.hpp"
#include "runtime/error.hpp"

namespace falx::opencl {
namespace {

/// A program has a binary for each device of its context.
std::string binary_of(cl_program program, cl_device_id device) {
  const auto devices =
      query_list<cl_device_id>(api().clGetProgramInfo, program, CL_PROGRAM_DEVICES);
  const auto sizes =
      query_list<std::size_t>(api().clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  const std::size_t index = std::ranges::find(devices, device) - devices.begin();
  if (index >= sizes.size()) return {};
  std::string binary(sizes[index], '\0');
  std::vector<char*> targets(sizes.size());
  targets[index] = binary.data();
  const cl_int status =
      api().clGetProgramInfo(program, CL_PROGRAM_BINARIES, targets.size() * sizeof(char*),
                             static_cast<void*>(targets.data()), nullptr);
  return status == CL_SUCCESS ? binary : "";
}

}  // namespace

Kernel::Kernel(const Device& device, const KernelImage* image)
    : SpirvKernel{device.info(), image}, device_{device} {
  build();
  const DriverDevice& driver = device.driver();
  cl_int status = CL_SUCCESS;
  kernel_.reset(api().clCreateKernel(
      program_.get(), choose_entry(needs_lockstep(driver) || was_miscompiled()), &status));
  check(status, "create the kernel " + subject());
  const auto group_size = query<std::size_t>(api().clGetKernelWorkGroupInfo, kernel_.get(),
                                             driver.id, CL_KERNEL_WORK_GROUP_SIZE);
  const auto [needed, room] = stack_use(driver, spirv());
  if (needed > room)
    fail(sycl::errc::kernel_not_supported,
         text("cannot launch ", subject(),
              ": its local variables are too large for the device. They take ", needed,
              " bytes, and the limit is ", room, ". Keep large arrays in USM or in a buffer."));
  set_limits(std::min(group_size, room / needed), driver.get<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE));
}

void Kernel::build() {
  if (caches_binaries(device_.driver())) return compile();
  const common::CachedBinary cached{image(), device_.info(), "opencl"};
  if (load_binary(cached.read())) return;
  compile();
  // A binary has no log.
  if (!was_miscompiled()) cached.store(binary_of(program_.get(), device_.driver().id));
}

bool Kernel::was_miscompiled() const {
  return (image().needs & needs_sub_groups) != 0 &&
         has_broken_sub_groups(build_log(program_.get(), device_.driver().id));
}

bool Kernel::load_binary(const std::string& binary) {
  if (binary.empty()) return false;
  const DriverDevice& driver = device_.driver();
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  program_.reset(api().clCreateProgramWithBinary(driver.context->get(), 1, &driver.id, &size,
                                                 &bytes, nullptr, nullptr));
  return program_ && build_program(program_.get(), driver, "") == CL_SUCCESS;
}

void Kernel::compile() {
  const DriverDevice& driver = device_.driver();
  cl_int status = CL_SUCCESS;
  program_.reset(
      api().clCreateProgramWithIL(driver.context->get(), spirv().data(), spirv().size(), &status));
  if (program_) status = build_program(program_.get(), driver, "");
  if (status == CL_SUCCESS) return;
  const std::string log = build_log(program_.get(), driver.id);
  fail(sycl::errc::build,
       text("the OpenCL driver could not build ", subject(), " (", describe(status),
            "). Try a newer driver, or FALX_BACKEND=host.", log.empty() ? "" : " Its log:\n", log),
       status);
}

std::size_t Kernel::count_sub_groups(const common::Sizes& group, int dimensions) const {
  return query<std::size_t>(api().clGetKernelSubGroupInfo, kernel_.get(), device_.driver().id,
                            CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, dimensions * sizeof(std::size_t),
                            group.data());
}

Owned<cl_event> Kernel::enqueue(cl_command_queue queue, const common::LaunchPlan& plan,
                                common::Lease& lease) {
  const auto require = [&](cl_int status) {
    if (status != CL_SUCCESS) check(status, "launch " + subject());
  };
  const std::lock_guard lock{arguments_mutex_};
  plan.set_arguments([&](spirv::Parameter parameter, std::size_t bytes, const void* value) {
    require(api().clSetKernelArg(kernel_.get(), parameter, bytes, value));
  });
  lease = device_.memory().declare(kernel_.get(), declared_);
  cl_event event = nullptr;
  require(api().clEnqueueNDRangeKernel(queue, kernel_.get(), plan.shape.dimensions,
                                       plan.shape.offset, plan.padded.data(), plan.group.data(), 0,
                                       nullptr, &event));
  return Owned<cl_event>{event};
}

}  // namespace falx::opencl
