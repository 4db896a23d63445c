#include "api.hpp"

#include "runtime/error.hpp"

namespace falx::opencl {
namespace {

struct KnownStatus {
  cl_int code;
  std::string_view name;
  std::string_view remedy{};
};

constexpr KnownStatus known_statuses[] = {
    {CL_DEVICE_NOT_AVAILABLE, "CL_DEVICE_NOT_AVAILABLE",
     "the device was lost or is busy; start the program again"},
    {CL_COMPILER_NOT_AVAILABLE, "CL_COMPILER_NOT_AVAILABLE", "install the driver's compiler"},
    {CL_MEM_OBJECT_ALLOCATION_FAILURE, "CL_MEM_OBJECT_ALLOCATION_FAILURE", "free some allocations"},
    {CL_OUT_OF_RESOURCES, "CL_OUT_OF_RESOURCES",
     "use less memory or smaller work-groups, or look for a stray address with FALX_DEBUG=1"},
    {CL_OUT_OF_HOST_MEMORY, "CL_OUT_OF_HOST_MEMORY", "free some memory"},
    {CL_MEM_COPY_OVERLAP, "CL_MEM_COPY_OVERLAP", "the two sides of a copy must not overlap"},
    {CL_BUILD_PROGRAM_FAILURE, "CL_BUILD_PROGRAM_FAILURE"},
    {CL_INVALID_VALUE, "CL_INVALID_VALUE"},
    {CL_INVALID_CONTEXT, "CL_INVALID_CONTEXT"},
    {CL_INVALID_BINARY, "CL_INVALID_BINARY"},
    {CL_INVALID_BUILD_OPTIONS, "CL_INVALID_BUILD_OPTIONS"},
    {CL_INVALID_KERNEL_NAME, "CL_INVALID_KERNEL_NAME"},
    {CL_INVALID_KERNEL_ARGS, "CL_INVALID_KERNEL_ARGS"},
    {CL_INVALID_ARG_INDEX, "CL_INVALID_ARG_INDEX"},
    {CL_INVALID_ARG_SIZE, "CL_INVALID_ARG_SIZE"},
    {CL_INVALID_WORK_GROUP_SIZE, "CL_INVALID_WORK_GROUP_SIZE", "use another local range"},
    {CL_INVALID_WORK_ITEM_SIZE, "CL_INVALID_WORK_ITEM_SIZE", "use another local range"},
    {CL_INVALID_GLOBAL_OFFSET, "CL_INVALID_GLOBAL_OFFSET"},
    {CL_INVALID_OPERATION, "CL_INVALID_OPERATION"},
    {CL_INVALID_GLOBAL_WORK_SIZE, "CL_INVALID_GLOBAL_WORK_SIZE", "use a smaller range"},
};

sycl::errc code_for(cl_int status) {
  switch (status) {
    case CL_OUT_OF_HOST_MEMORY:
    case CL_MEM_OBJECT_ALLOCATION_FAILURE: return sycl::errc::memory_allocation;
    case CL_INVALID_KERNEL_ARGS: return sycl::errc::kernel_argument;
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE: return sycl::errc::nd_range;
    default: return sycl::errc::runtime;
  }
}

}  // namespace

decltype(&clCreateBufferWithProperties) find_create_buffer_with_properties() {
  return common::Loader{Api::file}.find("clCreateBufferWithProperties");
}

std::string describe(cl_int status) {
  for (const auto& [code, name, remedy] : known_statuses)
    if (code == status) return text(name, remedy.empty() ? "" : ": ", remedy);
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
  fail(code_for(status), text("the OpenCL driver could not ", action, " (", describe(status), ")."),
       status);
}

bool is_answer(cl_int status) {
  if (status == CL_OUT_OF_RESOURCES || status == CL_OUT_OF_HOST_MEMORY)
    check(status, "answer a query");
  return status == CL_SUCCESS;
}

void check_users(cl_int status) {
  if (status == CL_SUCCESS) return;
  fail(sycl::errc::invalid,
       text("the OpenCL driver does not know the object (", describe(status),
            "). Check that it was created, and has not been released."),
       status);
}

}  // namespace falx::opencl
