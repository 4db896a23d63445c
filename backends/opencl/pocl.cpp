#include "pocl.hpp"

#include <pthread.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <unordered_map>

namespace falx::opencl {
namespace {

bool is_pocl_cpu(const DriverDevice& device) {
  return (device.get<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0 &&
         query_text(api().clGetPlatformInfo, device.platform, CL_PLATFORM_NAME) ==
             "Portable Computing Language";
}

/// The bytes of the variables of the largest function. Falx makes them all arrays of integers.
std::uint64_t private_bytes(std::string_view spirv) {
  enum Opcode {
    type_int = 21,
    type_array = 28,
    type_pointer = 32,
    constant = 43,
    function = 54,
    variable = 59
  };
  constexpr std::size_t header_words = 5;
  constexpr std::uint32_t function_storage = 7;
  std::vector<std::uint32_t> words(spirv.size() / 4);
  std::memcpy(words.data(), spirv.data(), words.size() * 4);

  std::unordered_map<std::uint32_t, std::uint64_t> amounts;  // A type's bytes; a constant's value.
  std::uint64_t current = 0;
  std::uint64_t largest = 0;
  for (std::size_t at = header_words; at < words.size(); at += std::max(words[at] >> 16, 1U)) {
    const auto operand = [&](std::size_t index) { return words.at(at + 1 + index); };
    switch (words[at] & 0xffff) {
      case type_int: amounts[operand(0)] = operand(1) / 8; break;
      case type_array: amounts[operand(0)] = amounts[operand(1)] * amounts[operand(2)]; break;
      case type_pointer: amounts[operand(0)] = amounts[operand(2)]; break;
      case constant: amounts[operand(1)] = operand(2); break;
      case function: current = 0; break;
      case variable: current += operand(2) == function_storage ? amounts[operand(0)] : 0; break;
      default: break;
    }
    largest = std::max(largest, current);
  }
  return largest;
}

std::size_t thread_stack_bytes() {
  pthread_attr_t defaults;
  std::size_t bytes = 0;
  pthread_attr_init(&defaults);
  pthread_attr_getstacksize(&defaults, &bytes);
  pthread_attr_destroy(&defaults);
  return bytes;
}

}  // namespace

// PoCL runs a sub-group's barriers and shuffles as barriers of the whole group, assumes that every
// work-item reaches them, and does not count a last, partial sub-group.
bool needs_lockstep(const DriverDevice& device) { return is_pocl_cpu(device); }

// PoCL takes these from the environment alone: it has no build option for them.
void avoid_driver_faults(const DriverDevice& device) {
  if (!is_pocl_cpu(device)) return;
  // PoCL 7.1 repeats a load after a barrier, although the memory may have changed.
  setenv("POCL_PREGION_VALUE_REMAT", "0", /*overwrite=*/0);
  // It also adds barriers to the loops of kernels that have none, and miscompiles some of them.
  setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", /*overwrite=*/0);
}

// PoCL keeps the variables of a whole group on one thread's stack, and does not check that they
// fit. Half the stack is left for the values that it saves across barriers.
std::size_t stack_limited_group_size(const DriverDevice& device, std::string_view spirv) {
  if (!is_pocl_cpu(device)) return std::numeric_limits<std::size_t>::max();
  return thread_stack_bytes() / 2 / std::max<std::uint64_t>(private_bytes(spirv), 1);
}

}  // namespace falx::opencl
