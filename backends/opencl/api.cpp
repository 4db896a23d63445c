#include "api.hpp"

#include "runtime/error.hpp"

#include <dlfcn.h>

namespace falx::opencl {
namespace {

struct Loader {
  void* library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
  std::string problem = library ? "" : dlerror();
};

/// Never destroyed: a static object of the user's may still submit work.
Loader& loader() {
  static Loader& instance = *new Loader;
  return instance;
}

constexpr std::pair<cl_int, std::string_view> status_names[] = {
    {CL_DEVICE_NOT_AVAILABLE, "CL_DEVICE_NOT_AVAILABLE"},
    {CL_COMPILER_NOT_AVAILABLE, "CL_COMPILER_NOT_AVAILABLE"},
    {CL_MEM_OBJECT_ALLOCATION_FAILURE, "CL_MEM_OBJECT_ALLOCATION_FAILURE"},
    {CL_OUT_OF_RESOURCES, "CL_OUT_OF_RESOURCES"},
    {CL_OUT_OF_HOST_MEMORY, "CL_OUT_OF_HOST_MEMORY"},
    {CL_MEM_COPY_OVERLAP, "CL_MEM_COPY_OVERLAP"},
    {CL_BUILD_PROGRAM_FAILURE, "CL_BUILD_PROGRAM_FAILURE"},
    {CL_INVALID_VALUE, "CL_INVALID_VALUE"},
    {CL_INVALID_CONTEXT, "CL_INVALID_CONTEXT"},
    {CL_INVALID_BINARY, "CL_INVALID_BINARY"},
    {CL_INVALID_KERNEL_NAME, "CL_INVALID_KERNEL_NAME"},
    {CL_INVALID_KERNEL_ARGS, "CL_INVALID_KERNEL_ARGS"},
    {CL_INVALID_ARG_INDEX, "CL_INVALID_ARG_INDEX"},
    {CL_INVALID_ARG_SIZE, "CL_INVALID_ARG_SIZE"},
    {CL_INVALID_WORK_GROUP_SIZE, "CL_INVALID_WORK_GROUP_SIZE"},
    {CL_INVALID_WORK_ITEM_SIZE, "CL_INVALID_WORK_ITEM_SIZE"},
    {CL_INVALID_GLOBAL_OFFSET, "CL_INVALID_GLOBAL_OFFSET"},
    {CL_INVALID_OPERATION, "CL_INVALID_OPERATION"},
    {CL_INVALID_GLOBAL_WORK_SIZE, "CL_INVALID_GLOBAL_WORK_SIZE"},
};

}  // namespace

Symbol loader_symbol(const char* name) {
  void* address = dlsym(loader().library, name);
  if (!address) loader().problem = text("libOpenCL.so.1 lacks ", name, " of OpenCL 2.1");
  return {address};
}

const Api& api() {
  static const Api functions;
  return functions;
}

const std::string& loader_problem() {
  if (loader().library) api();
  return loader().problem;
}

std::string describe(cl_int status) {
  for (const auto& [code, name] : status_names)
    if (code == status) return std::string{name};
  return text("OpenCL error ", status);
}

std::vector<std::string> split_words(const std::string& list) {
  std::vector<std::string> words;
  std::istringstream stream{list};
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

void check(cl_int status, std::string_view action) {
  if (status == CL_SUCCESS) return;
  const bool out_of_memory =
      status == CL_OUT_OF_HOST_MEMORY || status == CL_MEM_OBJECT_ALLOCATION_FAILURE;
  fail(out_of_memory ? sycl::errc::memory_allocation : sycl::errc::runtime,
       text("the OpenCL driver could not ", action, " (", describe(status), ")."), status);
}

void check_users(cl_int status) {
  if (status == CL_SUCCESS) return;
  fail(sycl::errc::invalid,
       text("the OpenCL driver does not know the object (", describe(status),
            "). Check that it was created, and has not been released."),
       status);
}

}  // namespace falx::opencl
