// The programs and kernels that users make with OpenCL.
#include "interop.hpp"
#include "kernel.hpp"
#include "pocl.hpp"
#include "runtime/error.hpp"
#include "stream.hpp"

namespace falx::opencl {
namespace {

using backend::NativeArgument;
using backend::ProgramState;

template <typename Handle>
std::vector<Handle> typed(std::span<void* const> handles) {
  std::vector<Handle> all;
  for (void* handle : handles) all.push_back(static_cast<Handle>(handle));
  return all;
}

void check_build(cl_int status, const char* action, cl_program program, cl_device_id device) {
  if (status == CL_SUCCESS) return;
  const std::string log = build_log(program, device);
  fail(status == CL_INVALID_BUILD_OPTIONS ? sycl::errc::invalid : sycl::errc::build,
       text("the OpenCL driver could not ", action, " a program (", describe(status), ").",
            log.empty() ? "" : " Its log:\n", log),
       status);
}

cl_int set_argument(cl_kernel kernel, const NativeArgument& argument, MemoryModel& memory) {
  if (argument.kind == NativeArgument::Kind::pointer)
    return memory.set_pointer_argument(kernel, argument.index, argument.data);
  return api().clSetKernelArg(kernel, argument.index, argument.bytes, argument.data);
}

}  // namespace

backend::Native Interop::build(const backend::ProgramSource& source, const backend::Device& device,
                               std::string& log) {
  auto* context = static_cast<cl_context>(context_of(device));
  auto* id = static_cast<cl_device_id>(device_of(device));
  const char* bytes = source.bytes.c_str();
  const std::size_t size = source.bytes.size();
  cl_int status = CL_SUCCESS;
  Owned<cl_program> program{
      source.language == backend::ProgramSource::Language::spirv
          ? api().clCreateProgramWithIL(context, bytes, size, &status)
          : api().clCreateProgramWithSource(context, 1, &bytes, &size, &status)};
  if (program)
    status = build_program(program.get(), static_cast<const Device&>(device).driver(),
                           source.options.c_str());
  check_build(status, "build", program.get(), id);
  log += build_log(program.get(), id);
  return program;
}

std::vector<std::string> Interop::kernel_names(void* program) {
  std::string names =
      query_text(api().clGetProgramInfo, static_cast<cl_program>(program), CL_PROGRAM_KERNEL_NAMES);
  std::ranges::replace(names, ';', ' ');
  return split_words(names);
}

backend::Native Interop::create_kernel(const Native& program, const std::string& name) {
  cl_int status = CL_SUCCESS;
  Owned<cl_kernel> kernel{
      api().clCreateKernel(static_cast<cl_program>(program.get()), name.c_str(), &status)};
  check(status, text("create the kernel '", name, "'"));
  return kernel;
}

std::optional<backend::ProgramSource> Interop::source_of(void* program, void* device) {
  auto* handle = static_cast<cl_program>(program);
  std::string source = query_text(api().clGetProgramInfo, handle, CL_PROGRAM_SOURCE);
  if (source.empty()) return std::nullopt;
  return backend::ProgramSource{
      backend::ProgramSource::Language::opencl_c, std::move(source),
      query_text(api().clGetProgramBuildInfo, handle, static_cast<cl_device_id>(device),
                 CL_PROGRAM_BUILD_OPTIONS)};
}

ProgramState Interop::state_of_program(void* program, void* device) {
  const auto type =
      query<cl_program_binary_type>(api().clGetProgramBuildInfo, static_cast<cl_program>(program),
                                    static_cast<cl_device_id>(device), CL_PROGRAM_BINARY_TYPE);
  if (type == CL_PROGRAM_BINARY_TYPE_NONE) return ProgramState::source;
  return type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE ? ProgramState::executable
                                                   : ProgramState::object;
}

void Interop::compile(void* program, std::span<void* const> devices, ProgramState wanted) {
  auto* source = static_cast<cl_program>(program);
  const auto ids = typed<cl_device_id>(devices);
  const cl_int status =
      wanted == ProgramState::executable
          ? api().clBuildProgram(source, ids.size(), ids.data(), "", nullptr, nullptr)
          : api().clCompileProgram(source, ids.size(), ids.data(), "", 0, nullptr, nullptr, nullptr,
                                   nullptr);
  check_build(status, "compile", source, ids.front());
}

backend::Native Interop::link(std::span<void* const> programs, std::span<void* const> devices) {
  auto* context = static_cast<cl_context>(context_of(NativeKind::program, programs.front()));
  const auto parts = typed<cl_program>(programs);
  const auto ids = typed<cl_device_id>(devices);
  cl_int status = CL_SUCCESS;
  Owned<cl_program> linked{api().clLinkProgram(context, ids.size(), ids.data(), "", parts.size(),
                                               parts.data(), nullptr, nullptr, &status)};
  check_build(status, "link", linked.get(), ids.front());
  return linked;
}

void* Interop::kernel_of(const backend::Kernel& kernel) {
  return static_cast<const Kernel&>(kernel).handle();
}

void* Interop::program_of(const backend::Kernel& kernel) {
  return static_cast<const Kernel&>(kernel).program();
}

backend::NativeKernelFacts Interop::describe_kernel(void* kernel) {
  auto* handle = static_cast<cl_kernel>(kernel);
  return {.name = query_text(api().clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME),
          .attributes = query_text(api().clGetKernelInfo, handle, CL_KERNEL_ATTRIBUTES),
          .arguments = query<cl_uint>(api().clGetKernelInfo, handle, CL_KERNEL_NUM_ARGS),
          .program = query<void*>(api().clGetKernelInfo, handle, CL_KERNEL_PROGRAM)};
}

backend::NativeKernelLimits Interop::limits_of_kernel(void* kernel, const backend::Device& device) {
  auto* handle = static_cast<cl_kernel>(kernel);
  auto* id = static_cast<cl_device_id>(device_of(device));
  const auto of_groups = [&](auto type, cl_kernel_work_group_info name) {
    return query<decltype(type)>(api().clGetKernelWorkGroupInfo, handle, id, name);
  };
  const auto largest = of_groups(std::size_t(), CL_KERNEL_WORK_GROUP_SIZE);
  const auto of_sub_groups = [&](cl_kernel_sub_group_info name) {
    return query<std::size_t>(api().clGetKernelSubGroupInfo, handle, id, name, sizeof largest,
                              &largest);
  };
  return {
      .max_group_size = largest,
      .preferred_group_multiple =
          of_groups(std::size_t(), CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
      .private_bytes = of_groups(cl_ulong(), CL_KERNEL_PRIVATE_MEM_SIZE),
      .required_group_size =
          of_groups(std::array<std::size_t, 3>(), CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
      .max_sub_groups = of_sub_groups(CL_KERNEL_MAX_NUM_SUB_GROUPS),
      .required_sub_groups = of_sub_groups(CL_KERNEL_COMPILE_NUM_SUB_GROUPS),
      .sub_group_size = of_sub_groups(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE),
  };
}

backend::Ticket Interop::launch(backend::Stream& stream, const backend::NativeLaunch& launch,
                                std::shared_ptr<backend::Timing> timing) {
  auto& own = static_cast<Stream&>(stream);
  auto* kernel = static_cast<cl_kernel>(launch.kernel);
  const LaunchShape& shape = launch.shape;
  const auto enqueue = [&](common::Lease& lease) {
    MemoryModel& memory = own.device().memory();
    const std::lock_guard lock{arguments_mutex_};
    for (const NativeArgument& argument : launch.arguments) {
      const cl_int status = set_argument(kernel, argument, memory);
      if (status == CL_SUCCESS) continue;
      fail(sycl::errc::kernel_argument,
           text("the OpenCL driver refused argument ", argument.index, " of '",
                describe_kernel(kernel).name, "' (", describe(status),
                "). Compare its type with the kernel's parameter."),
           status);
    }
    Declared nothing{};
    lease = memory.declare(kernel, nothing);

    // A kernel that requires a group size must be told it, whatever the launch.
    const auto required =
        query<common::Sizes>(api().clGetKernelWorkGroupInfo, kernel, own.device().driver().id,
                             CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    const std::size_t* group = required[0] != 0 ? required.data() : nullptr;
    cl_event event = nullptr;
    const cl_int status = api().clEnqueueNDRangeKernel(
        own.queue(), kernel, shape.dimensions, shape.offset, shape.global,
        shape.kind == KernelKind::range ? group : shape.local, 0, nullptr, &event);
    if (status != CL_SUCCESS) check(status, text("launch '", describe_kernel(kernel).name, "'"));
    return own.keep_order(Owned<cl_event>{event});
  };
  return own.add(enqueue, std::move(timing));
}

}  // namespace falx::opencl
