#include "pocl.hpp"

#include "codegen/spirv/instructions.hpp"

#include <pthread.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <unordered_map>

namespace falx::opencl {
namespace {

bool is_pocl_cpu(const DriverDevice& device) {
  return device.is_cpu() && query_text(api().clGetPlatformInfo, device.platform,
                                       CL_PLATFORM_NAME) == "Portable Computing Language";
}

/// The bytes of the variables of the largest function. Falx makes them all arrays of integers.
std::uint64_t private_bytes(std::string_view module) {
  using enum spirv::Opcode;
  constexpr std::uint32_t function_storage = 7;
  const std::vector<std::uint32_t> words = spirv::words_of(module);

  std::unordered_map<std::uint32_t, std::uint64_t> amounts;  // A type's bytes; a constant's value.
  std::uint64_t current = 0;
  std::uint64_t largest = 0;
  for (const auto& [opcode, operands] : spirv::instructions_of(words)) {
    switch (opcode) {
      case type_int: amounts[operands[0]] = operands[1] / 8; break;
      case type_array: amounts[operands[0]] = amounts[operands[1]] * amounts[operands[2]]; break;
      case type_pointer: amounts[operands[0]] = amounts[operands[2]]; break;
      case constant: amounts[operands[1]] = operands[2]; break;
      case function: current = 0; break;
      case variable: current += operands[2] == function_storage ? amounts[operands[0]] : 0; break;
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
bool lacks_true_sub_groups(const DriverDevice& device) { return is_pocl_cpu(device); }

bool caches_binaries(const DriverDevice& device) { return is_pocl_cpu(device); }

// PoCL refuses a list of SVM pointers unless the kernel is built for the context's first device.
cl_int build_program(cl_program program, const DriverDevice& device, const char* options) {
  const bool for_all = is_pocl_cpu(device);
  return api().clBuildProgram(program, for_all ? 0 : 1, for_all ? nullptr : &device.id, options,
                              nullptr, nullptr);
}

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
StackUse stack_use(const DriverDevice& device, std::string_view spirv) {
  if (!is_pocl_cpu(device)) return {1, std::numeric_limits<std::size_t>::max()};
  return {std::max<std::size_t>(private_bytes(spirv), 1), thread_stack_bytes() / 2};
}

}  // namespace falx::opencl
