// The OpenCL backend's own functions. A program that calls OpenCL links with -lOpenCL.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif

#include <sycl/sycl.hpp>

#include <CL/cl.h>

namespace sycl {
namespace detail {

template <typename Query, typename Object>
::cl_uint count_references(Query query, Object object, ::cl_uint name) {
  ::cl_uint count = 0;
  if (query(object, name, sizeof count, &count, nullptr) != CL_SUCCESS) {
    throw exception(errc::invalid,
                    "falx: get_reference_count was not given a live OpenCL object. Check whether "
                    "it has been released.");
  }
  return count;
}

}  // namespace detail

namespace opencl {

inline bool has_extension(const platform& syclPlatform, const std::string& extension) {
  detail::check_backend(backend::opencl, syclPlatform.get_backend(), "opencl::has_extension");
  return syclPlatform.has_extension(extension);
}

inline bool has_extension(const device& syclDevice, const std::string& extension) {
  detail::check_backend(backend::opencl, syclDevice.get_backend(), "opencl::has_extension");
  return syclDevice.has_extension(extension);
}

inline ::cl_int get_error_code(const exception& error) { return detail::driver_status(error); }

template <typename openCLT>
::cl_uint get_reference_count(openCLT obj) {
  if constexpr (std::is_same_v<openCLT, cl_device_id>) {
    return detail::count_references(clGetDeviceInfo, obj, CL_DEVICE_REFERENCE_COUNT);
  } else if constexpr (std::is_same_v<openCLT, cl_context>) {
    return detail::count_references(clGetContextInfo, obj, CL_CONTEXT_REFERENCE_COUNT);
  } else if constexpr (std::is_same_v<openCLT, cl_command_queue>) {
    return detail::count_references(clGetCommandQueueInfo, obj, CL_QUEUE_REFERENCE_COUNT);
  } else if constexpr (std::is_same_v<openCLT, cl_event>) {
    return detail::count_references(clGetEventInfo, obj, CL_EVENT_REFERENCE_COUNT);
  } else if constexpr (std::is_same_v<openCLT, cl_mem>) {
    return detail::count_references(clGetMemObjectInfo, obj, CL_MEM_REFERENCE_COUNT);
  } else if constexpr (std::is_same_v<openCLT, cl_sampler>) {
    return detail::count_references(clGetSamplerInfo, obj, CL_SAMPLER_REFERENCE_COUNT);
  } else if constexpr (std::is_same_v<openCLT, cl_program>) {
    return detail::count_references(clGetProgramInfo, obj, CL_PROGRAM_REFERENCE_COUNT);
  } else {
    return detail::count_references(clGetKernelInfo, obj, CL_KERNEL_REFERENCE_COUNT);
  }
}

template <bundle_state State>
kernel_bundle<State> create_bundle(const context& ctxt, const std::vector<device>& devs,
                                   const std::vector<cl_program>& clPrograms) {
  const falx::native::Handles programs(clPrograms.begin(), clPrograms.end());
  return detail::Private::make<kernel_bundle<State>>(
      falx::native::create_bundle(backend::opencl, programs, {State, ctxt, devs, nullptr}));
}

inline kernel_bundle<bundle_state::executable> create_bundle(
    const context& ctxt, const std::vector<device>& devs, const std::vector<cl_kernel>& clKernels) {
  std::vector<cl_program> programs;
  programs.reserve(clKernels.size());
  for (cl_kernel each : clKernels) {
    programs.push_back(
        static_cast<cl_program>(falx::native::program_of(backend::opencl, each, ctxt)));
  }
  return create_bundle<bundle_state::executable>(ctxt, devs, programs);
}

}  // namespace opencl
}  // namespace sycl
