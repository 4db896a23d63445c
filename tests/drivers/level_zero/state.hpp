// A Level Zero driver for tests. It runs SPIR-V on the first OpenCL device, and ends the program
// when a rule of the specification is broken.
#pragma once

#include "device_memory.hpp"

#include <CL/cl.h>
#include <level_zero/ze_ddi.h>

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <typeindex>
#include <vector>

#define FALX_EXPORT [[gnu::visibility("default")]]

// The handles point to these.

struct _ze_device_handle_t {
  const char* name;
  _ze_device_handle_t* parent = nullptr;

  const _ze_device_handle_t* root() const { return parent ? parent : this; }
};

struct _ze_context_handle_t {
  int users = 0;  ///< The objects and allocations that were made in it.
};

struct _ze_event_pool_handle_t {
  ze_context_handle_t context;
  ze_event_pool_desc_t settings;
  std::vector<ze_device_handle_t> devices;  ///< Empty for all.
  std::set<std::uint32_t> taken{};
};

struct _ze_event_handle_t {
  ze_event_pool_handle_t pool;
  ze_event_desc_t settings;
  bool is_signalled = false;
  bool is_awaited_by_a_signal = false;
  int users = 0;  ///< The commands that refer to it.
  ze_kernel_timestamp_data_t stamps{};
};

struct _ze_module_handle_t {
  ze_context_handle_t context;
  ze_device_handle_t device;
  cl_program program;
  std::string spirv;
  std::vector<std::string> names;
  int users = 0;
};

struct _ze_kernel_handle_t {
  struct Argument {
    std::size_t bytes = 0;
    std::string value;  ///< Empty for local memory.
  };

  ze_module_handle_t module;
  cl_kernel kernel;
  std::string name;
  std::vector<Argument> arguments;
  std::array<std::size_t, 3> group{}, offset{};
  ze_kernel_indirect_access_flags_t indirect = 0;
  int users = 0;
};

namespace falx::test::level_zero {

inline constexpr std::uint32_t compute_ordinal = 1;  ///< Not 0, so that it must be looked for.
inline constexpr std::uint32_t copy_ordinal = 0;
inline constexpr std::size_t largest_pattern = 16;
inline constexpr std::size_t largest_group = 1024;
inline constexpr std::size_t local_memory_bytes = 128 << 10;
inline constexpr std::uint64_t tick_nanoseconds = 10;
inline constexpr std::uint32_t stamp_bits = 32;

struct Allocation {
  ze_memory_type_t type;
  std::size_t bytes;
  ze_context_handle_t context;
  ze_device_handle_t device;
  bool is_resident = false;
  int users = 0;
};

struct State {
  /// Held during every call, except while it waits.
  std::mutex mutex;
  std::condition_variable_any changed;

  std::map<const void*, std::type_index> objects;
  std::map<const std::byte*, Allocation, std::less<>> allocations;
  std::map<std::string, std::size_t, std::less<>> counts;
  std::map<std::string, ze_result_t, std::less<>> failures;  ///< Each for one call.

  std::mutex callers_mutex;
  std::set<const void*> in_a_call;
};

State& state();

/// The device that does the work.
struct OpenCl {
  cl_device_id device;
  cl_context context;
  bool is_pocl;
};
const OpenCl& opencl();

std::uint64_t ticks_now();
/// Null if it is plain host memory.
Allocation* find_allocation(const void* address);

template <typename T>
ze_result_t create(T** handle, T object) {
  *handle = new T{std::move(object)};
  state().objects.emplace(*handle, typeid(T));
  return ZE_RESULT_SUCCESS;
}

template <typename T>
T& live(T* handle, std::source_location where = std::source_location::current()) {
  const auto found = state().objects.find(handle);
  require(found != state().objects.end() && found->second == typeid(T), "a handle is live", where);
  return *handle;
}

/// Its address is not used again, so that a stale handle cannot pass for a new one.
template <typename T>
ze_result_t destroy(T* handle) {
  state().objects.erase(&live(handle));
  std::destroy_at(handle);
  return ZE_RESULT_SUCCESS;
}

template <typename Condition>
ze_result_t wait_until(Condition is_met, std::uint64_t timeout = UINT64_MAX) {
  if (timeout == UINT64_MAX) state().changed.wait(state().mutex, is_met);
  return is_met() ? ZE_RESULT_SUCCESS : ZE_RESULT_NOT_READY;
}

/// Answers a call that asks for a count, or for that many items.
template <typename T>
ze_result_t reply(const std::vector<T>& all, std::uint32_t* count, T* items) {
  if (*count == 0 || *count > all.size()) *count = all.size();
  if (items) std::copy_n(all.begin(), *count, items);
  return ZE_RESULT_SUCCESS;
}

template <typename Byte>
ze_result_t reply(const std::string& bytes, std::size_t* size, Byte* target) {
  if (target) bytes.copy(reinterpret_cast<char*>(target), *size);
  *size = bytes.size();
  return ZE_RESULT_SUCCESS;
}

template <std::size_t Size>
struct Name {
  constexpr Name(const char (&given)[Size]) { std::copy_n(given, Size, text); }
  char text[Size];
};

/// What a table holds for `Function`: it counts the call, and fails it if a test has asked.
template <Name Called, auto Function, typename... Arguments>
ze_result_t entry(Arguments... arguments) {
  const std::lock_guard lock{state().mutex};
  ++state().counts[Called.text];
  if (const auto failure = state().failures.extract(Called.text)) return failure.mapped();
  return Function(arguments...);
}

/// Likewise for a call that two threads may not make on one object at once.
template <Name Called, auto Function, typename Handle, typename... Arguments>
ze_result_t exclusive(Handle handle, Arguments... arguments) {
  std::unique_lock lock{state().callers_mutex};
  require(state().in_a_call.insert(handle).second, "one thread at a time uses a list or a kernel");
  lock.unlock();
  const ze_result_t result = entry<Called, Function>(handle, arguments...);
  lock.lock();
  state().in_a_call.erase(handle);
  return result;
}

/// Checks a launch, and returns what runs it later.
std::function<void(cl_command_queue)> record_launch(const _ze_kernel_handle_t& kernel,
                                                    const ze_group_count_t& groups);

}  // namespace falx::test::level_zero
