// An OpenCL layer that makes PoCL's CPU device as strict as a GPU with one memory model. It hands
// out all memory itself, and PoCL, which can use any address, runs the commands.
#pragma once

#include "device_memory.hpp"

#include <CL/cl_layer.h>

#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <string_view>
#include <vector>

namespace falx::test::layer {

enum class Model { usm, system_svm, device_address, coarse_svm };
enum class Kind { usm_host, usm_device, usm_shared, fine_svm, coarse_svm, buffer };

struct Allocation {
  Kind kind;
  std::size_t bytes;
  cl_context context;
  cl_device_id device;  ///< Null if all of the context share it.
};

/// What a kernel has been allowed to reach.
struct Declared {
  std::set<Kind> kinds;
  std::map<cl_kernel_exec_info, std::set<const void*>> lists;
};

struct State {
  Model model = Model::usm;
  bool has_fine_grained_buffers = false;
  cl_icd_dispatch driver{};

  std::recursive_mutex mutex;
  std::map<const std::byte*, Allocation, std::less<>> allocations;
  std::map<cl_mem, void*> addresses;
  std::map<cl_kernel, Declared> kernels;
  std::vector<std::pair<cl_event, device_memory::Window>> running;
  std::map<std::string_view, std::size_t> counts;
};

State& state();

/// Null if it is plain host memory.
const Allocation* find_allocation(const void* address);

/// Calls `enqueue(event)`, and keeps device memory open until that command is seen to be over.
template <typename Enqueue>
cl_int run_command(cl_event* event, Enqueue enqueue) {
  device_memory::Window window = device_memory::open();
  cl_event own = nullptr;
  const cl_int status = enqueue(&own);
  if (status != CL_SUCCESS) return status;
  if (event) state().driver.clRetainEvent(*event = own);
  const std::lock_guard lock{state().mutex};
  state().running.emplace_back(own, std::move(window));
  return CL_SUCCESS;
}

/// Answers a clGet*Info call.
inline cl_int reply(const void* answer, std::size_t bytes, std::size_t room, void* value,
                    std::size_t* size) {
  if (size) *size = bytes;
  if (value && room < bytes) return CL_INVALID_VALUE;
  if (value) std::memcpy(value, answer, bytes);
  return CL_SUCCESS;
}

// Each puts its functions in the table, or gives an extension's.
void intercept_memory(cl_icd_dispatch& table);
void intercept_launches(cl_icd_dispatch& table);
void* find_usm_function(std::string_view name);

}  // namespace falx::test::layer
