// Two GPUs that cannot reach each other's memory. The first has two sub-devices.
#include "state.hpp"

#include <cstring>

struct _ze_driver_handle_t {};

namespace falx::test::level_zero {
namespace {

_ze_driver_handle_t driver;
_ze_device_handle_t devices[] = {{"Test GPU A"},
                                 {"Test GPU B"},
                                 {"Test GPU A, tile 0", devices},
                                 {"Test GPU A, tile 1", devices}};

template <typename T>
T& expecting(T* structure, ze_structure_type_t type) {
  require(structure->stype == type, "a structure says its type");
  return *structure;
}

ze_result_t init(ze_init_flags_t) {
  return opencl().context ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_UNINITIALIZED;
}

ze_result_t get_drivers(std::uint32_t* count, ze_driver_handle_t* handles) {
  return reply({&driver}, count, handles);
}

ze_result_t get_api_version(ze_driver_handle_t, ze_api_version_t* version) {
  *version = ZE_API_VERSION_1_3;
  return ZE_RESULT_SUCCESS;
}

ze_result_t describe_driver(ze_driver_handle_t, ze_driver_properties_t* given) {
  const char* version = std::getenv("FALX_TEST_DRIVER_VERSION");
  expecting(given, ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES).driverVersion =
      version ? std::stoi(version) : opencl().is_pocl;
  return ZE_RESULT_SUCCESS;
}

ze_result_t get_extensions(ze_driver_handle_t, std::uint32_t* count,
                           ze_driver_extension_properties_t* extensions) {
  return reply({{ZE_GLOBAL_OFFSET_EXP_NAME, 1}}, count, extensions);
}

ze_result_t get_devices(ze_driver_handle_t, std::uint32_t* count, ze_device_handle_t* handles) {
  return reply({&devices[0], &devices[1]}, count, handles);
}

ze_result_t get_sub_devices(ze_device_handle_t whole, std::uint32_t* count,
                            ze_device_handle_t* handles) {
  std::vector<ze_device_handle_t> parts;
  for (auto& device : devices)
    if (device.parent == whole) parts.push_back(&device);
  return reply(parts, count, handles);
}

ze_result_t describe_device(ze_device_handle_t device, ze_device_properties_t* given) {
  auto& own = expecting(given, ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
  std::strncpy(own.name, device->name, sizeof own.name - 1);
  own.type = ZE_DEVICE_TYPE_GPU;
  own.vendorId = 0xffff;
  own.flags = device->parent ? ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE : 0;
  own.coreClockRate = 1000;
  own.maxMemAllocSize = device_memory::largest_allocation;
  own.physicalEUSimdWidth = 8;
  own.numEUsPerSubslice = own.numSubslicesPerSlice = 1;
  own.numSlices = device->parent ? 1 : 2;
  own.timerResolution = tick_nanoseconds;
  own.timestampValidBits = 64;
  own.kernelTimestampValidBits = stamp_bits;
  return ZE_RESULT_SUCCESS;
}

ze_result_t describe_groups(ze_device_handle_t, ze_device_compute_properties_t* given) {
  auto& own = expecting(given, ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES);
  own.maxTotalGroupSize = own.maxGroupSizeX = own.maxGroupSizeY = own.maxGroupSizeZ = largest_group;
  own.maxGroupCountX = own.maxGroupCountY = own.maxGroupCountZ = UINT32_MAX;
  own.maxSharedLocalMemory = local_memory_bytes;
  constexpr std::uint32_t sizes[] = {8, 16, 32};
  own.numSubGroupSizes = std::size(sizes);
  std::ranges::copy(sizes, own.subGroupSizes);
  return ZE_RESULT_SUCCESS;
}

/// PoCL's sub-groups do not work, and SPIR-V 1.2 has no shuffles.
ze_result_t describe_modules(ze_device_handle_t, ze_device_module_properties_t* given) {
  auto& own = expecting(given, ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES);
  own.spirvVersionSupported = opencl().is_pocl ? ZE_MAKE_VERSION(1, 2) : ZE_MAKE_VERSION(1, 4);
  own.flags = ZE_DEVICE_MODULE_FLAG_FP64 | ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS;
  own.fp32flags = own.fp64flags = ZE_DEVICE_FP_FLAG_DENORM | ZE_DEVICE_FP_FLAG_INF_NAN |
                                  ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST | ZE_DEVICE_FP_FLAG_FMA;
  own.maxArgumentsSize = 1024;
  return ZE_RESULT_SUCCESS;
}

ze_result_t describe_engines(ze_device_handle_t, std::uint32_t* count,
                             ze_command_queue_group_properties_t* groups) {
  constexpr auto type = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES;
  constexpr auto copies = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY;
  constexpr auto computes = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE;
  if (groups) expecting(groups, type);
  return reply(
      {{type, nullptr, copies, 1, 1}, {type, nullptr, copies | computes, largest_pattern, 1}},
      count, groups);
}

ze_result_t describe_memory(ze_device_handle_t, std::uint32_t* count,
                            ze_device_memory_properties_t* memories) {
  constexpr auto type = ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES;
  if (memories) expecting(memories, type);
  return reply({{type, nullptr, 0, 1000, 64, device_memory::largest_allocation, "HBM"}}, count,
               memories);
}

ze_result_t describe_caches(ze_device_handle_t, std::uint32_t* count,
                            ze_device_cache_properties_t* caches) {
  constexpr auto type = ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES;
  if (caches) expecting(caches, type);
  return reply({{type, nullptr, 0, 1 << 20}}, count, caches);
}

ze_result_t describe_access(ze_device_handle_t, ze_device_memory_access_properties_t* given) {
  auto& own = expecting(given, ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES);
  own.hostAllocCapabilities = own.deviceAllocCapabilities =
      own.sharedSingleDeviceAllocCapabilities =
          ZE_MEMORY_ACCESS_CAP_FLAG_RW | ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC;
  return ZE_RESULT_SUCCESS;
}

ze_result_t can_access_peer(ze_device_handle_t device, ze_device_handle_t peer, ze_bool_t* can) {
  *can = device->root() == peer->root();
  return ZE_RESULT_SUCCESS;
}

ze_result_t read_clocks(ze_device_handle_t, std::uint64_t* host, std::uint64_t* device) {
  *device = ticks_now();
  *host = *device * tick_nanoseconds;
  return ZE_RESULT_SUCCESS;
}

}  // namespace
}  // namespace falx::test::level_zero

using namespace falx::test::level_zero;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FALX_EXPORT ze_result_t zeGetGlobalProcAddrTable(ze_api_version_t, ze_global_dditable_t* table) {
  table->pfnInit = entry<"zeInit", init>;
  return ZE_RESULT_SUCCESS;
}

FALX_EXPORT ze_result_t zeGetDriverProcAddrTable(ze_api_version_t, ze_driver_dditable_t* table) {
  table->pfnGet = entry<"zeDriverGet", get_drivers>;
  table->pfnGetApiVersion = entry<"zeDriverGetApiVersion", get_api_version>;
  table->pfnGetProperties = entry<"zeDriverGetProperties", describe_driver>;
  table->pfnGetExtensionProperties = entry<"zeDriverGetExtensionProperties", get_extensions>;
  return ZE_RESULT_SUCCESS;
}

FALX_EXPORT ze_result_t zeGetDeviceProcAddrTable(ze_api_version_t, ze_device_dditable_t* table) {
  table->pfnGet = entry<"zeDeviceGet", get_devices>;
  table->pfnGetSubDevices = entry<"zeDeviceGetSubDevices", get_sub_devices>;
  table->pfnGetProperties = entry<"zeDeviceGetProperties", describe_device>;
  table->pfnGetComputeProperties = entry<"zeDeviceGetComputeProperties", describe_groups>;
  table->pfnGetModuleProperties = entry<"zeDeviceGetModuleProperties", describe_modules>;
  table->pfnGetCommandQueueGroupProperties =
      entry<"zeDeviceGetCommandQueueGroupProperties", describe_engines>;
  table->pfnGetMemoryProperties = entry<"zeDeviceGetMemoryProperties", describe_memory>;
  table->pfnGetCacheProperties = entry<"zeDeviceGetCacheProperties", describe_caches>;
  table->pfnGetMemoryAccessProperties = entry<"zeDeviceGetMemoryAccessProperties", describe_access>;
  table->pfnCanAccessPeer = entry<"zeDeviceCanAccessPeer", can_access_peer>;
  table->pfnGetGlobalTimestamps = entry<"zeDeviceGetGlobalTimestamps", read_clocks>;
  return ZE_RESULT_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
