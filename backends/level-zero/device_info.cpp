#include "device_info.hpp"

#include "common/spirv_kernel.hpp"
#include "runtime/error.hpp"

namespace falx::level_zero {
namespace {

constexpr std::uint32_t intel = 0x8086;

backend::DeviceType type_of(const ze_device_properties_t& device) {
  if (device.type == ZE_DEVICE_TYPE_GPU) return backend::DeviceType::gpu;
  return device.type == ZE_DEVICE_TYPE_CPU ? backend::DeviceType::cpu
                                           : backend::DeviceType::accelerator;
}

backend::FloatAbilities float_abilities(ze_device_fp_flags_t flags) {
  const auto has = [flags](ze_device_fp_flags_t bits) { return (flags & bits) == bits; };
  return {
      .denormals = has(ZE_DEVICE_FP_FLAG_DENORM),
      .fma = has(ZE_DEVICE_FP_FLAG_FMA),
      .directed_rounding = has(ZE_DEVICE_FP_FLAG_ROUND_TO_ZERO | ZE_DEVICE_FP_FLAG_ROUND_TO_INF)};
}

void read_modules(const DriverDevice& device, backend::DeviceInfo& info) {
  const auto modules = properties(api().zeDeviceGetModuleProperties, device.id,
                                  ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES);
  info.fp16 = (modules.flags & ZE_DEVICE_MODULE_FLAG_FP16) != 0;
  info.fp64 = (modules.flags & ZE_DEVICE_MODULE_FLAG_FP64) != 0;
  info.atomic64 = (modules.flags & ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS) != 0;
  info.half_abilities = float_abilities(modules.fp16flags);
  info.float_abilities = float_abilities(modules.fp32flags);
  info.printf_buffer_bytes = modules.printfBufferSize;
  if (modules.spirvVersionSupported == 0) return;
  spirv::Dialect& dialect = info.spirv.emplace();
  dialect.minor_version = std::min<std::uint32_t>(dialect.minor_version,
                                                  ZE_MINOR_VERSION(modules.spirvVersionSupported));
  dialect.sub_groups = dialect.minor_version >= spirv::first_minor_with_shuffles;
}

void read_groups(const DriverDevice& device, backend::DeviceInfo& info) {
  const auto limits = group_limits(device);
  info.max_group_size = limits.maxTotalGroupSize;
  info.max_group_extent = {limits.maxGroupSizeX, limits.maxGroupSizeY, limits.maxGroupSizeZ};
  info.max_groups = std::min({limits.maxGroupCountX, limits.maxGroupCountY, limits.maxGroupCountZ});
  info.local_memory_bytes = limits.maxSharedLocalMemory;
  if (!info.spirv || !info.spirv->sub_groups || limits.numSubGroupSizes == 0)
    return common::describe_lockstep(info);
  info.sub_group_sizes.assign(limits.subGroupSizes, limits.subGroupSizes + limits.numSubGroupSizes);
  info.max_sub_groups = info.max_group_size / std::ranges::min(info.sub_group_sizes);
}

void read_memory(const DriverDevice& device, backend::DeviceInfo& info) {
  info.memory_model = "Level Zero USM";
  const auto memory =
      structure<ze_device_memory_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES);
  for (const auto& each : list_of(memory, api().zeDeviceGetMemoryProperties, device.id))
    info.global_memory_bytes += each.totalSize;
  const auto cache =
      structure<ze_device_cache_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES);
  for (const auto& each : list_of(cache, api().zeDeviceGetCacheProperties, device.id))
    info.cache_bytes = std::max(info.cache_bytes, each.cacheSize);
  info.cache_line_bytes = 64;  // Level Zero has no query for it.

  const auto access = properties(api().zeDeviceGetMemoryAccessProperties, device.id,
                                 ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES);
  const auto shared = access.sharedSingleDeviceAllocCapabilities;
  info.host_allocations = (access.hostAllocCapabilities & ZE_MEMORY_ACCESS_CAP_FLAG_RW) != 0;
  info.shared_allocations = (shared & ZE_MEMORY_ACCESS_CAP_FLAG_RW) != 0;
  info.system_allocations =
      (access.sharedSystemAllocCapabilities & ZE_MEMORY_ACCESS_CAP_FLAG_RW) != 0;
  info.concurrent_atomics =
      (access.hostAllocCapabilities & shared & ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC) != 0;
}

}  // namespace

ze_device_compute_properties_t group_limits(const DriverDevice& device) {
  return properties(api().zeDeviceGetComputeProperties, device.id,
                    ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES);
}

std::string api_version(ze_driver_handle_t driver) {
  ze_api_version_t version = ZE_API_VERSION_1_0;
  check(api().zeDriverGetApiVersion(driver, &version), "describe itself");
  return text(ZE_MAJOR_VERSION(version), '.', ZE_MINOR_VERSION(version));
}

backend::DeviceInfo read_device_info(const DriverDevice& device) {
  const ze_device_properties_t own = device.read_properties();
  const auto driver =
      properties(api().zeDriverGetProperties, device.driver, ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES);
  backend::DeviceInfo info;
  info.type = type_of(own);
  info.name = own.name;
  info.vendor =
      own.vendorId == intel ? "Intel(R) Corporation" : text("vendor ", std::hex, own.vendorId);
  info.vendor_id = own.vendorId;
  // With the model's number, since many share a name and their binaries differ.
  info.version =
      text("Level Zero ", api_version(device.driver), ", device ", std::hex, own.deviceId);
  info.driver_version = text(driver.driverVersion);
  info.compute_units = own.numSlices * own.numSubslicesPerSlice * own.numEUsPerSubslice;
  info.clock_mhz = own.coreClockRate;
  info.vector_bytes = own.physicalEUSimdWidth * sizeof(float);
  info.max_allocation_bytes = own.maxMemAllocSize;
  info.max_closure_bytes = own.maxMemAllocSize;
  info.timer_resolution_ns = own.timerResolution;
  info.error_correction = (own.flags & ZE_DEVICE_PROPERTY_FLAG_ECC) != 0;
  read_modules(device, info);
  read_groups(device, info);
  read_memory(device, info);
  return info;
}

Engines find_engines(const DriverDevice& device) {
  const auto blank = structure<ze_command_queue_group_properties_t>(
      ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES);
  const auto groups = list_of(blank, api().zeDeviceGetCommandQueueGroupProperties, device.id);
  Engines engines;
  for (std::uint32_t ordinal = 0; ordinal < groups.size(); ++ordinal) {
    const auto& group = groups[ordinal];
    const bool computes = (group.flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE) != 0;
    if ((group.flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY) == 0) continue;
    if (!computes && !engines.copy) engines.copy = ordinal;
    if (!computes || engines.compute) continue;
    engines.compute = ordinal;
    engines.largest_pattern = group.maxMemoryFillPatternSize;
  }
  return engines;
}

}  // namespace falx::level_zero
