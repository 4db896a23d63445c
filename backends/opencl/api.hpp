// OpenCL's functions, taken from the ICD loader at run time, and the few idioms around them.
#pragma once

#include "common/loader.hpp"

#include <CL/cl_ext.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace falx::opencl {

using Loaded = common::LoadedApi<struct Api>;
using common::Symbol;

/// Null if the loader is from before OpenCL 3.0.
decltype(&clCreateBufferWithProperties) find_create_buffer_with_properties();

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name.
#define FALX_OPENCL_FUNCTION(name) decltype(&::name) name = Loaded::find(#name)
struct Api {
  static constexpr char file[] = "libOpenCL.so.1";

  FALX_OPENCL_FUNCTION(clBuildProgram);
  FALX_OPENCL_FUNCTION(clCompileProgram);
  FALX_OPENCL_FUNCTION(clCreateBuffer);
  FALX_OPENCL_FUNCTION(clCreateCommandQueueWithProperties);
  FALX_OPENCL_FUNCTION(clCreateContext);
  FALX_OPENCL_FUNCTION(clCreateImage);
  FALX_OPENCL_FUNCTION(clCreateKernel);
  FALX_OPENCL_FUNCTION(clCreateProgramWithIL);
  FALX_OPENCL_FUNCTION(clCreateProgramWithBinary);
  FALX_OPENCL_FUNCTION(clCreateProgramWithSource);
  FALX_OPENCL_FUNCTION(clCreateUserEvent);
  FALX_OPENCL_FUNCTION(clEnqueueBarrierWithWaitList);
  FALX_OPENCL_FUNCTION(clEnqueueCopyBuffer);
  FALX_OPENCL_FUNCTION(clEnqueueFillBuffer);
  FALX_OPENCL_FUNCTION(clEnqueueMarkerWithWaitList);
  FALX_OPENCL_FUNCTION(clEnqueueNDRangeKernel);
  FALX_OPENCL_FUNCTION(clEnqueueReadBuffer);
  FALX_OPENCL_FUNCTION(clEnqueueReadImage);
  FALX_OPENCL_FUNCTION(clEnqueueSVMMemFill);
  FALX_OPENCL_FUNCTION(clEnqueueSVMMemcpy);
  FALX_OPENCL_FUNCTION(clEnqueueWriteBuffer);
  FALX_OPENCL_FUNCTION(clEnqueueWriteImage);
  FALX_OPENCL_FUNCTION(clFinish);
  FALX_OPENCL_FUNCTION(clFlush);
  FALX_OPENCL_FUNCTION(clGetCommandQueueInfo);
  FALX_OPENCL_FUNCTION(clGetContextInfo);
  FALX_OPENCL_FUNCTION(clGetDeviceIDs);
  FALX_OPENCL_FUNCTION(clGetDeviceInfo);
  FALX_OPENCL_FUNCTION(clGetEventInfo);
  FALX_OPENCL_FUNCTION(clGetEventProfilingInfo);
  FALX_OPENCL_FUNCTION(clGetExtensionFunctionAddressForPlatform);
  FALX_OPENCL_FUNCTION(clGetImageInfo);
  FALX_OPENCL_FUNCTION(clGetKernelInfo);
  FALX_OPENCL_FUNCTION(clGetKernelSubGroupInfo);
  FALX_OPENCL_FUNCTION(clGetKernelWorkGroupInfo);
  FALX_OPENCL_FUNCTION(clGetMemObjectInfo);
  FALX_OPENCL_FUNCTION(clGetPlatformIDs);
  FALX_OPENCL_FUNCTION(clGetPlatformInfo);
  FALX_OPENCL_FUNCTION(clGetProgramBuildInfo);
  FALX_OPENCL_FUNCTION(clGetProgramInfo);
  FALX_OPENCL_FUNCTION(clLinkProgram);
  FALX_OPENCL_FUNCTION(clReleaseCommandQueue);
  FALX_OPENCL_FUNCTION(clReleaseContext);
  FALX_OPENCL_FUNCTION(clReleaseDevice);
  FALX_OPENCL_FUNCTION(clReleaseEvent);
  FALX_OPENCL_FUNCTION(clReleaseKernel);
  FALX_OPENCL_FUNCTION(clReleaseMemObject);
  FALX_OPENCL_FUNCTION(clReleaseProgram);
  FALX_OPENCL_FUNCTION(clRetainCommandQueue);
  FALX_OPENCL_FUNCTION(clRetainContext);
  FALX_OPENCL_FUNCTION(clRetainDevice);
  FALX_OPENCL_FUNCTION(clRetainEvent);
  FALX_OPENCL_FUNCTION(clRetainKernel);
  FALX_OPENCL_FUNCTION(clRetainMemObject);
  FALX_OPENCL_FUNCTION(clRetainProgram);
  FALX_OPENCL_FUNCTION(clSVMAlloc);
  FALX_OPENCL_FUNCTION(clSVMFree);
  FALX_OPENCL_FUNCTION(clSetEventCallback);
  FALX_OPENCL_FUNCTION(clSetKernelArg);
  FALX_OPENCL_FUNCTION(clSetKernelArgSVMPointer);
  FALX_OPENCL_FUNCTION(clSetKernelExecInfo);
  FALX_OPENCL_FUNCTION(clSetUserEventStatus);
  FALX_OPENCL_FUNCTION(clWaitForEvents);
};
#undef FALX_OPENCL_FUNCTION

inline const Api& api() { return Loaded::functions(); }

/// An error code with its name and what can be done about it, for a message.
std::string describe(cl_int status);

/// Throws unless `status` is success. `action` completes "the OpenCL driver could not".
void check(cl_int status, std::string_view action);

/// The words of a list such as that of the extensions.
std::vector<std::string> split_words(const std::string& list);

struct Release {
  void operator()(cl_command_queue queue) const { api().clReleaseCommandQueue(queue); }
  void operator()(cl_context context) const { api().clReleaseContext(context); }
  void operator()(cl_device_id device) const { api().clReleaseDevice(device); }
  void operator()(cl_mem memory) const { api().clReleaseMemObject(memory); }
  void operator()(cl_event event) const { api().clReleaseEvent(event); }
  void operator()(cl_kernel kernel) const { api().clReleaseKernel(kernel); }
  void operator()(cl_program program) const { api().clReleaseProgram(program); }
};

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

inline cl_int retain(cl_command_queue queue) { return api().clRetainCommandQueue(queue); }
inline cl_int retain(cl_context context) { return api().clRetainContext(context); }
inline cl_int retain(cl_device_id device) { return api().clRetainDevice(device); }
inline cl_int retain(cl_mem memory) { return api().clRetainMemObject(memory); }
inline cl_int retain(cl_event event) { return api().clRetainEvent(event); }
inline cl_int retain(cl_kernel kernel) { return api().clRetainKernel(kernel); }
inline cl_int retain(cl_program program) { return api().clRetainProgram(program); }

/// Throws errc::invalid unless `status`, of a call on the user's own object, is success.
void check_users(cl_int status);

/// One more reference to an object.
template <typename Handle>
Owned<Handle> shared(Handle handle) {
  check_users(retain(handle));
  return Owned<Handle>{handle};
}

/// False if the driver does not know what it was asked. Throws if it has run out of something.
bool is_answer(cl_int status);

// These three call a clGet*Info function. What a driver does not know is zero or empty.

template <typename T, typename Query, typename... Subject>
T query(Query function, Subject... subject) {
  T value{};
  return is_answer(function(subject..., sizeof value, static_cast<void*>(&value), nullptr)) ? value
                                                                                            : T{};
}

template <typename T, typename Query, typename... Subject>
std::vector<T> query_list(Query function, Subject... subject) {
  std::size_t bytes = 0;
  if (!is_answer(function(subject..., 0, nullptr, &bytes))) return {};
  std::vector<T> values(bytes / sizeof(T));
  auto* storage = static_cast<void*>(values.data());
  if (!is_answer(function(subject..., bytes, storage, nullptr))) return {};
  return values;
}

template <typename Query, typename... Subject>
std::string query_text(Query function, Subject... subject) {
  const std::vector<char> characters = query_list<char>(function, subject...);
  std::string words{characters.begin(), characters.end()};
  words.erase(words.find_last_not_of(std::string_view{" \n\0", 3}) + 1);
  return words;
}

/// `program` may be null.
inline std::string build_log(cl_program program, cl_device_id device) {
  return program ? query_text(api().clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG)
                 : "";
}

}  // namespace falx::opencl
