#include "device_info.hpp"

#include "common/spirv_kernel.hpp"
#include "pocl.hpp"

#include <algorithm>

namespace falx::opencl {
namespace {

backend::DeviceType type_of(const DriverDevice& device) {
  const auto type = device.get<cl_device_type>(CL_DEVICE_TYPE);
  if (type & CL_DEVICE_TYPE_GPU) return backend::DeviceType::gpu;
  return type & CL_DEVICE_TYPE_CPU ? backend::DeviceType::cpu : backend::DeviceType::accelerator;
}

void read_group_limits(const DriverDevice& device, backend::DeviceInfo& info) {
  const auto sizes = [&](cl_device_info name) {
    return query_list<std::size_t>(api().clGetDeviceInfo, device.id, name);
  };
  info.max_group_size = device.get<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  std::vector<std::size_t> extents = sizes(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  extents.resize(info.max_group_extent.size(), 1);
  std::ranges::copy(extents, info.max_group_extent.begin());
  info.local_memory_bytes = device.get<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);

  if (needs_lockstep(device)) {
    common::describe_lockstep(info);
  } else {
    info.sub_group_sizes = sizes(CL_DEVICE_SUB_GROUP_SIZES_INTEL);
    info.max_sub_groups = device.get<cl_uint>(CL_DEVICE_MAX_NUM_SUB_GROUPS);
  }
}

backend::FloatAbilities float_abilities(const DriverDevice& device, cl_device_info type) {
  const auto config = device.get<cl_device_fp_config>(type);
  const auto has = [config](cl_device_fp_config bits) { return (config & bits) == bits; };
  // Division and square root are exact only under a build option that Falx does not give.
  return {.denormals = has(CL_FP_DENORM),
          .fma = has(CL_FP_FMA),
          .directed_rounding = has(CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF)};
}

void read_driver_facts(const DriverDevice& device, backend::DeviceInfo& info) {
  info.extensions = split_words(device.get_text(CL_DEVICE_EXTENSIONS));
  info.profile = device.get_text(CL_DEVICE_PROFILE);
  info.printf_buffer_bytes = device.get<std::size_t>(CL_DEVICE_PRINTF_BUFFER_SIZE);
  info.runs_host_functions =
      (device.get<cl_bitfield>(CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL) != 0;
  info.prefers_user_sync = device.get<cl_bool>(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC) != 0;
}

backend::OpenClCSupport opencl_c_of(const DriverDevice& device) {
  const auto named = [&](cl_device_info list) {
    return query_list<cl_name_version>(api().clGetDeviceInfo, device.id, list);
  };
  backend::OpenClCSupport support;
  for (const auto& each : named(CL_DEVICE_OPENCL_C_ALL_VERSIONS))
    support.versions.push_back(each.version);
  for (const auto& each : named(CL_DEVICE_OPENCL_C_FEATURES))
    support.features.emplace_back(each.name);
  for (const auto& each : named(CL_DEVICE_EXTENSIONS_WITH_VERSION))
    support.extensions.emplace(each.name, each.version);
  if (!support.versions.empty()) return support;

  // OpenCL 2 has none of those lists.
  support.versions = {CL_MAKE_VERSION(1, 0, 0), CL_MAKE_VERSION(1, 1, 0), CL_MAKE_VERSION(1, 2, 0),
                      CL_MAKE_VERSION(2, 0, 0)};
  for (const std::string& name : split_words(device.get_text(CL_DEVICE_EXTENSIONS)))
    support.extensions.emplace(name, CL_MAKE_VERSION(1, 0, 0));
  return support;
}

}  // namespace

std::optional<spirv::Dialect> dialect_of(const DriverDevice& device) {
  const std::string languages = device.get_text(CL_DEVICE_IL_VERSION);
  const auto takes = [&](int minor) {
    return languages.contains("SPIR-V_1." + std::to_string(minor));
  };
  spirv::Dialect dialect;
  // Each version contains those before it.
  for (int minor = 6; !takes(minor); --minor) {
    if (minor == 0) return std::nullopt;
    dialect.minor_version = std::min<int>(dialect.minor_version, minor - 1);
  }
  // OpenCL 2 has no such query, and always has generic pointers.
  dialect.generic_pointers = device.get_text(CL_DEVICE_VERSION).starts_with("OpenCL 2.") ||
                             device.get<cl_bool>(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT);
  dialect.sub_groups = dialect.minor_version >= spirv::first_minor_with_shuffles &&
                       device.has_extension("cl_khr_subgroup_shuffle") &&
                       device.has_extension("cl_intel_required_subgroup_size");
  return dialect;
}

bool needs_lockstep(const DriverDevice& device) {
  return lacks_true_sub_groups(device) || !dialect_of(device).value_or(spirv::Dialect{}).sub_groups;
}

backend::DeviceInfo read_device_info(const DriverDevice& device) {
  backend::DeviceInfo info;
  info.type = type_of(device);
  info.name = device.get_text(CL_DEVICE_NAME);
  info.vendor = device.get_text(CL_DEVICE_VENDOR);
  info.vendor_id = device.get<cl_uint>(CL_DEVICE_VENDOR_ID);
  info.version = device.get_text(CL_DEVICE_VERSION);
  info.driver_version = device.get_text(CL_DRIVER_VERSION);

  info.compute_units = device.get<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  info.clock_mhz = device.get<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY);
  info.vector_bytes = device.get<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) * sizeof(float);
  read_group_limits(device, info);

  info.global_memory_bytes = device.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  info.max_allocation_bytes = device.get<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  info.cache_bytes = device.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  info.cache_line_bytes = device.get<cl_uint>(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE);
  // A closure past the driver's limit for arguments is an allocation like any other.
  info.max_closure_bytes = info.max_allocation_bytes;
  info.timer_resolution_ns = device.get<std::size_t>(CL_DEVICE_PROFILING_TIMER_RESOLUTION);

  info.fp16 = device.has_extension("cl_khr_fp16");
  info.fp64 = device.has_extension("cl_khr_fp64");
  info.atomic64 = device.has_extension("cl_khr_int64_base_atomics") &&
                  device.has_extension("cl_khr_int64_extended_atomics");
  info.error_correction = device.get<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT) != 0;
  info.half_abilities = float_abilities(device, CL_DEVICE_HALF_FP_CONFIG);
  info.float_abilities = float_abilities(device, CL_DEVICE_SINGLE_FP_CONFIG);
  // OpenCL has no query for this, and drivers count groups in 32 bits.
  info.max_groups = INT32_MAX;
  info.spirv = dialect_of(device);
  info.opencl_c = opencl_c_of(device);
  read_driver_facts(device, info);
  return info;
}

}  // namespace falx::opencl
