#include "api.hpp"

#include "runtime/error.hpp"

#include <algorithm>

namespace falx::level_zero {
namespace {

using sycl::errc;

struct Failure {
  ze_result_t result;
  errc code;
  std::string_view name;
  std::string_view remedy{};
};

constexpr Failure failures[] = {
    {ZE_RESULT_ERROR_DEVICE_LOST, errc::runtime, "DEVICE_LOST",
     "the device hung or was reset; start the program again"},
    {ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, errc::memory_allocation, "OUT_OF_HOST_MEMORY",
     "free some memory"},
    {ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY, errc::memory_allocation, "OUT_OF_DEVICE_MEMORY",
     "free some allocations"},
    {ZE_RESULT_ERROR_MODULE_BUILD_FAILURE, errc::build, "MODULE_BUILD_FAILURE"},
    {ZE_RESULT_ERROR_MODULE_LINK_FAILURE, errc::build, "MODULE_LINK_FAILURE"},
    {ZE_RESULT_ERROR_INVALID_MODULE_UNLINKED, errc::build, "INVALID_MODULE_UNLINKED",
     "the module calls a function that it does not define"},
    {ZE_RESULT_ERROR_INSUFFICIENT_PERMISSIONS, errc::runtime, "INSUFFICIENT_PERMISSIONS",
     "join the group that owns /dev/dri/renderD*"},
    {ZE_RESULT_ERROR_UNINITIALIZED, errc::runtime, "UNINITIALIZED"},
    {ZE_RESULT_ERROR_UNSUPPORTED_FEATURE, errc::feature_not_supported, "UNSUPPORTED_FEATURE",
     "try a newer driver"},
    {ZE_RESULT_ERROR_UNSUPPORTED_SIZE, errc::memory_allocation, "UNSUPPORTED_SIZE"},
    {ZE_RESULT_ERROR_INVALID_ARGUMENT, errc::invalid, "INVALID_ARGUMENT"},
    {ZE_RESULT_ERROR_INVALID_NULL_HANDLE, errc::invalid, "INVALID_NULL_HANDLE"},
    {ZE_RESULT_ERROR_INVALID_NULL_POINTER, errc::invalid, "INVALID_NULL_POINTER"},
    {ZE_RESULT_ERROR_OVERLAPPING_REGIONS, errc::invalid, "OVERLAPPING_REGIONS",
     "the two sides of a copy must not overlap"},
    {ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION, errc::nd_range, "INVALID_GROUP_SIZE_DIMENSION",
     "use another local range"},
    {ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION, errc::nd_range,
     "INVALID_GLOBAL_WIDTH_DIMENSION", "use a smaller range"},
    {ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX, errc::kernel_argument,
     "INVALID_KERNEL_ARGUMENT_INDEX", "count the kernel's parameters from 0"},
    {ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE, errc::kernel_argument,
     "INVALID_KERNEL_ARGUMENT_SIZE", "compare its type with the kernel's parameter"},
};

const Failure* find_failure(ze_result_t result) {
  const Failure* found = std::ranges::find(failures, result, &Failure::result);
  return found != std::end(failures) ? found : nullptr;
}

}  // namespace

std::string describe(ze_result_t result) {
  const Failure* failure = find_failure(result);
  if (!failure) return text("Level Zero error ", std::hex, std::showbase, +result);
  return text("ZE_RESULT_ERROR_", failure->name, failure->remedy.empty() ? "" : ": ",
              failure->remedy);
}

void check(ze_result_t result, std::string_view action, const std::string& log) {
  if (result == ZE_RESULT_SUCCESS) return;
  const Failure* failure = find_failure(result);
  fail(failure ? failure->code : errc::runtime,
       text("the Level Zero driver could not ", action, " (", describe(result), ").",
            log.empty() ? "" : " Its log:\n", log),
       result);
}

}  // namespace falx::level_zero
