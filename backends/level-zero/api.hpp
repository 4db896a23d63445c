// Level Zero's functions, taken from its loader at run time, and the few idioms around them.
#pragma once

#include "common/loader.hpp"

#include <level_zero/ze_api.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace falx::level_zero {

using Loaded = common::LoadedApi<struct Api>;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name.
#define FALX_LEVEL_ZERO_FUNCTION(name) decltype(&::name) name = Loaded::find(#name)
struct Api {
  static constexpr char file[] = "libze_loader.so.1";

  FALX_LEVEL_ZERO_FUNCTION(zeCommandListAppendBarrier);
  FALX_LEVEL_ZERO_FUNCTION(zeCommandListAppendLaunchKernel);
  FALX_LEVEL_ZERO_FUNCTION(zeCommandListAppendMemoryCopy);
  FALX_LEVEL_ZERO_FUNCTION(zeCommandListAppendMemoryFill);
  FALX_LEVEL_ZERO_FUNCTION(zeCommandListClose);
  FALX_LEVEL_ZERO_FUNCTION(zeCommandListCreate);
  FALX_LEVEL_ZERO_FUNCTION(zeCommandListCreateImmediate);
  FALX_LEVEL_ZERO_FUNCTION(zeCommandListDestroy);
  FALX_LEVEL_ZERO_FUNCTION(zeCommandQueueDestroy);
  FALX_LEVEL_ZERO_FUNCTION(zeCommandQueueExecuteCommandLists);
  FALX_LEVEL_ZERO_FUNCTION(zeContextCreate);
  FALX_LEVEL_ZERO_FUNCTION(zeContextDestroy);
  FALX_LEVEL_ZERO_FUNCTION(zeContextMakeMemoryResident);
  FALX_LEVEL_ZERO_FUNCTION(zeDeviceCanAccessPeer);
  FALX_LEVEL_ZERO_FUNCTION(zeDeviceGet);
  FALX_LEVEL_ZERO_FUNCTION(zeDeviceGetCacheProperties);
  FALX_LEVEL_ZERO_FUNCTION(zeDeviceGetCommandQueueGroupProperties);
  FALX_LEVEL_ZERO_FUNCTION(zeDeviceGetComputeProperties);
  FALX_LEVEL_ZERO_FUNCTION(zeDeviceGetGlobalTimestamps);
  FALX_LEVEL_ZERO_FUNCTION(zeDeviceGetMemoryAccessProperties);
  FALX_LEVEL_ZERO_FUNCTION(zeDeviceGetMemoryProperties);
  FALX_LEVEL_ZERO_FUNCTION(zeDeviceGetModuleProperties);
  FALX_LEVEL_ZERO_FUNCTION(zeDeviceGetProperties);
  FALX_LEVEL_ZERO_FUNCTION(zeDeviceGetSubDevices);
  FALX_LEVEL_ZERO_FUNCTION(zeDriverGet);
  FALX_LEVEL_ZERO_FUNCTION(zeDriverGetApiVersion);
  FALX_LEVEL_ZERO_FUNCTION(zeDriverGetExtensionProperties);
  FALX_LEVEL_ZERO_FUNCTION(zeDriverGetProperties);
  FALX_LEVEL_ZERO_FUNCTION(zeEventCreate);
  FALX_LEVEL_ZERO_FUNCTION(zeEventDestroy);
  FALX_LEVEL_ZERO_FUNCTION(zeEventHostReset);
  FALX_LEVEL_ZERO_FUNCTION(zeEventHostSignal);
  FALX_LEVEL_ZERO_FUNCTION(zeEventHostSynchronize);
  FALX_LEVEL_ZERO_FUNCTION(zeEventPoolCreate);
  FALX_LEVEL_ZERO_FUNCTION(zeEventQueryKernelTimestamp);
  FALX_LEVEL_ZERO_FUNCTION(zeEventQueryStatus);
  FALX_LEVEL_ZERO_FUNCTION(zeFenceCreate);
  FALX_LEVEL_ZERO_FUNCTION(zeFenceDestroy);
  FALX_LEVEL_ZERO_FUNCTION(zeFenceHostSynchronize);
  FALX_LEVEL_ZERO_FUNCTION(zeInit);
  FALX_LEVEL_ZERO_FUNCTION(zeKernelCreate);
  FALX_LEVEL_ZERO_FUNCTION(zeKernelDestroy);
  FALX_LEVEL_ZERO_FUNCTION(zeKernelGetName);
  FALX_LEVEL_ZERO_FUNCTION(zeKernelGetProperties);
  FALX_LEVEL_ZERO_FUNCTION(zeKernelSetArgumentValue);
  FALX_LEVEL_ZERO_FUNCTION(zeKernelSetGlobalOffsetExp);
  FALX_LEVEL_ZERO_FUNCTION(zeKernelSetGroupSize);
  FALX_LEVEL_ZERO_FUNCTION(zeKernelSetIndirectAccess);
  FALX_LEVEL_ZERO_FUNCTION(zeKernelSuggestGroupSize);
  FALX_LEVEL_ZERO_FUNCTION(zeMemAllocDevice);
  FALX_LEVEL_ZERO_FUNCTION(zeMemAllocHost);
  FALX_LEVEL_ZERO_FUNCTION(zeMemAllocShared);
  FALX_LEVEL_ZERO_FUNCTION(zeMemFree);
  FALX_LEVEL_ZERO_FUNCTION(zeMemGetAddressRange);
  FALX_LEVEL_ZERO_FUNCTION(zeModuleBuildLogDestroy);
  FALX_LEVEL_ZERO_FUNCTION(zeModuleBuildLogGetString);
  FALX_LEVEL_ZERO_FUNCTION(zeModuleCreate);
  FALX_LEVEL_ZERO_FUNCTION(zeModuleDestroy);
  FALX_LEVEL_ZERO_FUNCTION(zeModuleGetKernelNames);
  FALX_LEVEL_ZERO_FUNCTION(zeModuleGetNativeBinary);
};
#undef FALX_LEVEL_ZERO_FUNCTION

inline const Api& api() { return Loaded::functions(); }

/// A result's name and what can be done about it, for a message.
std::string describe(ze_result_t result);

/// Throws unless `result` is success. `action` completes "the Level Zero driver could not".
void check(ze_result_t result, std::string_view action, const std::string& log = {});

/// A structure of zeros, of the type that it says.
template <typename T>
T structure(ze_structure_type_t type) {
  T value{};  // NOLINT(bugprone-invalid-enum-default-initialization): the driver fills them in.
  value.stype = type;
  return value;
}

/// Calls a function that fills in one structure.
template <typename T, typename Handle>
T properties(ze_result_t (*function)(Handle, T*), Handle subject, ze_structure_type_t type) {
  T value = structure<T>(type);
  check(function(subject, &value), "describe itself");
  return value;
}

/// Calls a function that gives a count, and then that many items.
template <typename T, typename Function, typename... Subject>
std::vector<T> list_of(const T& blank, Function function, Subject... subject) {
  std::uint32_t count = 0;
  check(function(subject..., &count, nullptr), "describe itself");
  std::vector<T> items(count, blank);
  if (count != 0) check(function(subject..., &count, items.data()), "describe itself");
  items.resize(count);
  return items;
}

/// Likewise for bytes. Empty if it fails.
template <typename Handle, typename Byte>
std::string bytes_of(ze_result_t (*function)(Handle, std::size_t*, Byte*), Handle subject) {
  std::size_t size = 0;
  if (function(subject, &size, nullptr) != ZE_RESULT_SUCCESS) return {};
  std::string bytes(size, '\0');
  if (function(subject, &size, reinterpret_cast<Byte*>(bytes.data())) != ZE_RESULT_SUCCESS)
    return {};
  return bytes;
}

/// A handle that its last owner destroys.
template <typename Handle>
using Shared = std::shared_ptr<std::remove_pointer_t<Handle>>;

}  // namespace falx::level_zero
