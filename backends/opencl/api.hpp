// OpenCL's functions, taken from the ICD loader at run time, and the few idioms around them.
#pragma once

#include <CL/cl_ext.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace falx::opencl {

/// Why the loader cannot be used; empty if it can. Only then may api() be called.
const std::string& loader_problem();

/// Converts to the function pointer that it initializes.
struct Symbol {
  void* address;

  template <typename Function>
  operator Function*() const {
    return reinterpret_cast<Function*>(address);
  }
};

Symbol loader_symbol(const char* name);

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name.
#define FALX_OPENCL_FUNCTION(name) decltype(&::name) name = loader_symbol(#name)
struct Api {
  FALX_OPENCL_FUNCTION(clBuildProgram);
  FALX_OPENCL_FUNCTION(clCreateCommandQueueWithProperties);
  FALX_OPENCL_FUNCTION(clCreateContext);
  FALX_OPENCL_FUNCTION(clCreateKernel);
  FALX_OPENCL_FUNCTION(clCreateProgramWithIL);
  FALX_OPENCL_FUNCTION(clEnqueueMarkerWithWaitList);
  FALX_OPENCL_FUNCTION(clEnqueueNDRangeKernel);
  FALX_OPENCL_FUNCTION(clEnqueueSVMMemcpy);
  FALX_OPENCL_FUNCTION(clFinish);
  FALX_OPENCL_FUNCTION(clFlush);
  FALX_OPENCL_FUNCTION(clGetDeviceIDs);
  FALX_OPENCL_FUNCTION(clGetDeviceInfo);
  FALX_OPENCL_FUNCTION(clGetEventInfo);
  FALX_OPENCL_FUNCTION(clGetEventProfilingInfo);
  FALX_OPENCL_FUNCTION(clGetExtensionFunctionAddressForPlatform);
  FALX_OPENCL_FUNCTION(clGetKernelSubGroupInfo);
  FALX_OPENCL_FUNCTION(clGetKernelWorkGroupInfo);
  FALX_OPENCL_FUNCTION(clGetPlatformIDs);
  FALX_OPENCL_FUNCTION(clGetPlatformInfo);
  FALX_OPENCL_FUNCTION(clGetProgramBuildInfo);
  FALX_OPENCL_FUNCTION(clGetProgramInfo);
  FALX_OPENCL_FUNCTION(clReleaseCommandQueue);
  FALX_OPENCL_FUNCTION(clReleaseEvent);
  FALX_OPENCL_FUNCTION(clReleaseKernel);
  FALX_OPENCL_FUNCTION(clReleaseProgram);
  FALX_OPENCL_FUNCTION(clRetainEvent);
  FALX_OPENCL_FUNCTION(clSetKernelArg);
  FALX_OPENCL_FUNCTION(clSetKernelExecInfo);
  FALX_OPENCL_FUNCTION(clWaitForEvents);
};
#undef FALX_OPENCL_FUNCTION

const Api& api();

/// An error code with its name, for a message.
std::string describe(cl_int status);

/// Throws unless `status` is success. `action` completes "the OpenCL driver could not".
void check(cl_int status, std::string_view action);

/// The words of a list such as that of the extensions.
std::vector<std::string> split_words(const std::string& list);

struct Release {
  void operator()(cl_command_queue queue) const { api().clReleaseCommandQueue(queue); }
  void operator()(cl_event event) const { api().clReleaseEvent(event); }
  void operator()(cl_kernel kernel) const { api().clReleaseKernel(kernel); }
  void operator()(cl_program program) const { api().clReleaseProgram(program); }
};

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

// These three call a clGet*Info function. What a driver does not know is zero or empty.

template <typename T, typename Query, typename... Subject>
T query(Query function, Subject... subject) {
  T value{};
  return function(subject..., sizeof value, static_cast<void*>(&value), nullptr) == CL_SUCCESS
             ? value
             : T{};
}

template <typename T, typename Query, typename... Subject>
std::vector<T> query_list(Query function, Subject... subject) {
  std::size_t bytes = 0;
  if (function(subject..., 0, nullptr, &bytes) != CL_SUCCESS) return {};
  std::vector<T> values(bytes / sizeof(T));
  if (function(subject..., bytes, values.data(), nullptr) != CL_SUCCESS) return {};
  return values;
}

template <typename Query, typename... Subject>
std::string query_text(Query function, Subject... subject) {
  const std::vector<char> characters = query_list<char>(function, subject...);
  std::string words{characters.begin(), characters.end()};
  words.erase(words.find_last_not_of(std::string_view{" \n\0", 3}) + 1);
  return words;
}

}  // namespace falx::opencl
