#include "state.hpp"

#include <chrono>

namespace falx::test::level_zero {

State& state() {
  static State& only = *new State;
  return only;
}

const OpenCl& opencl() {
  static const OpenCl only = [] {
    cl_platform_id platform = nullptr;
    OpenCl found{};
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &found.device, nullptr);
    if (!found.device) return found;
    char name[256]{};
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, nullptr);
    found.is_pocl = std::string_view{name}.starts_with("Portable");
    // docs/opencl.md describes these two faults.
    setenv("POCL_PREGION_VALUE_REMAT", "0", 0);
    setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", 0);
    found.context = clCreateContext(nullptr, 1, &found.device, nullptr, nullptr, nullptr);
    return found;
  }();
  return only;
}

/// The stamps of events wrap around soon after the start.
std::uint64_t ticks_now() {
  using Clock = std::chrono::steady_clock;
  static const auto start = Clock::now();
  constexpr std::uint64_t first = (std::uint64_t{3} << stamp_bits) - 100'000;
  return first + std::chrono::nanoseconds{Clock::now() - start}.count() / tick_nanoseconds;
}

}  // namespace falx::test::level_zero

using falx::test::level_zero::state;

/// For tests: how often a function was called, or something else happened.
extern "C" FALX_EXPORT std::size_t falx_test_count(const char* what) {
  const std::lock_guard lock{state().mutex};
  return state().counts[what];
}

/// For tests: the next call of `function` does nothing and gives `result`.
extern "C" FALX_EXPORT void falx_test_fail_next(const char* function, ze_result_t result) {
  const std::lock_guard lock{state().mutex};
  state().failures[function] = result;
}
