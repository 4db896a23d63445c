#include "runtime/devices/facts.hpp"

#include "runtime/devices/device.hpp"
#include "runtime/settings.hpp"

#include <climits>

namespace falx {
namespace {

using sycl::aspect;
using sycl::memory_order;
using sycl::memory_scope;
using sycl::detail::List;
using sycl::info::device_type;
using sycl::info::fp_config;

template <typename T>
List<T> those_present(std::initializer_list<std::pair<T, bool>> table) {
  std::vector<T> found;
  for (const auto& [value, present] : table) {
    if (present) found.push_back(value);
  }
  return lasting(std::move(found));
}

device_type type_of(const backend::DeviceInfo& info) {
  if (info.type == backend::DeviceType::accelerator) return device_type::accelerator;
  const bool gpu =
      info.type == backend::DeviceType::gpu || settings().device_type == DeviceTypeSetting::gpu;
  return gpu ? device_type::gpu : device_type::cpu;
}

List<aspect> aspects_of(const backend::DeviceInfo& info) {
  return those_present<aspect>({
      {aspect::cpu, type_of(info) == device_type::cpu},
      {aspect::gpu, type_of(info) == device_type::gpu},
      {aspect::accelerator, type_of(info) == device_type::accelerator},
      {aspect::fp16, true},  // Where the device lacks it, sycl::half is computed in float.
      {aspect::fp64, info.fp64},
      {aspect::atomic64, info.atomic64},
      {aspect::image, true},
      {aspect::online_compiler, true},
      {aspect::online_linker, true},
      {aspect::queue_profiling, true},
      {aspect::usm_device_allocations, true},
      {aspect::usm_host_allocations, info.host_allocations},
      {aspect::usm_atomic_host_allocations, info.host_allocations && info.concurrent_atomics},
      {aspect::usm_shared_allocations, info.shared_allocations},
      {aspect::usm_atomic_shared_allocations, info.shared_allocations && info.concurrent_atomics},
      {aspect::usm_system_allocations, info.system_allocations},
  });
}

List<fp_config> config_of(const backend::FloatAbilities& abilities) {
  return those_present<fp_config>({
      {fp_config::denorm, abilities.denormals},
      {fp_config::inf_nan, true},
      {fp_config::round_to_nearest, true},
      {fp_config::round_to_zero, abilities.directed_rounding},
      {fp_config::round_to_inf, abilities.directed_rounding},
      {fp_config::fma, abilities.fma},
      {fp_config::correctly_rounded_divide_sqrt, abilities.exact_divide_and_sqrt},
  });
}

void add_floating_point(const backend::DeviceInfo& info, sycl::detail::DeviceFacts& facts) {
  facts.float_config = config_of(info.float_abilities);
  facts.half_config = info.fp16 ? config_of(info.half_abilities) : config_of({.denormals = true});
  // SYCL demands all that it can list for double.
  if (info.fp64) {
    facts.double_config = config_of({.denormals = true, .fma = true, .directed_rounding = true});
  }
}

/// A CPU keeps every order. Of a device that does not say so, Falx promises what SYCL demands.
void add_memory_model(const backend::DeviceInfo& info, sycl::detail::DeviceFacts& facts) {
  const bool all_orders = info.type == backend::DeviceType::cpu || info.keeps_all_orders;
  facts.fence_orders = those_present<memory_order>({{memory_order::relaxed, true},
                                                    {memory_order::acquire, true},
                                                    {memory_order::release, true},
                                                    {memory_order::acq_rel, true},
                                                    {memory_order::seq_cst, all_orders}});
  facts.atomic_orders =
      all_orders ? facts.fence_orders : lasting<memory_order>({memory_order::relaxed});
  facts.fence_scopes = those_present<memory_scope>(
      {{memory_scope::work_item, true},
       {memory_scope::sub_group, true},
       {memory_scope::work_group, true},
       {memory_scope::device, true},
       {memory_scope::system, info.concurrent_atomics || info.keeps_all_orders}});
  facts.atomic_scopes = facts.fence_scopes;
  ++facts.atomic_scopes.first;
}

void add_driver_facts(const backend::DeviceInfo& info, sycl::detail::DeviceFacts& facts) {
  using sycl::info::execution_capability;
  facts.extensions = lasting(info.extensions);
  facts.printf_buffer_bytes = info.printf_buffer_bytes;
  facts.profile = info.profile;
  facts.execution_capabilities = those_present<execution_capability>(
      {{execution_capability::exec_kernel, true},
       {execution_capability::exec_native_kernel, info.runs_host_functions}});
  facts.prefers_user_sync = info.prefers_user_sync;
}

}  // namespace

sycl::detail::DeviceFacts facts_of(const backend::DeviceInfo& info, const PlatformState& platform) {
  sycl::detail::DeviceFacts facts{};
  facts.owner = platform.kind;
  facts.type = type_of(info);
  facts.name = info.name;
  facts.vendor = info.vendor;
  facts.version = info.version;
  facts.driver_version = info.driver_version;
  facts.backend_version = platform.facts.version;
  facts.vendor_id = info.vendor_id;
  facts.aspects = aspects_of(info);

  facts.compute_units = info.compute_units;
  facts.clock_mhz = info.clock_mhz;
  facts.vector_bytes = info.vector_bytes;
  facts.max_group_size = info.max_group_size;
  facts.max_groups = info.max_groups;
  const auto& by_axis = info.max_group_extent;
  facts.max_group_extent = {by_axis[2], by_axis[1], by_axis[0]};
  facts.max_sub_groups = info.max_sub_groups;
  facts.sub_group_sizes = lasting(info.sub_group_sizes);
  facts.max_parameter_bytes = info.max_closure_bytes;
  facts.timer_resolution_ns = info.timer_resolution_ns;

  facts.global_memory_bytes = info.global_memory_bytes;
  facts.max_allocation_bytes = info.max_allocation_bytes;
  facts.base_alignment_bits = base_alignment * CHAR_BIT;
  facts.cache_type = info.cache_bytes == 0 ? sycl::info::global_mem_cache_type::none
                                           : sycl::info::global_mem_cache_type::read_write;
  facts.cache_bytes = info.cache_bytes;
  facts.cache_line_bytes = info.cache_line_bytes;
  facts.local_memory_type = info.type == backend::DeviceType::cpu
                                ? sycl::info::local_mem_type::global
                                : sycl::info::local_mem_type::local;
  facts.local_memory_bytes = info.local_memory_bytes;
  facts.unified_memory = info.memory_is_host_memory;
  facts.error_correction = info.error_correction;

  add_floating_point(info, facts);
  add_memory_model(info, facts);
  add_driver_facts(info, facts);
  return facts;
}

void add_partitions(sycl::detail::DeviceFacts& facts, std::size_t sub_devices, bool is_sub_device) {
  using Domain = sycl::info::partition_affinity_domain;
  using Property = sycl::info::partition_property;
  if (is_sub_device) {
    facts.partitioned_by = Property::partition_by_affinity_domain;
    facts.partitioned_along = Domain::numa;
  }
  if (sub_devices == 0) return;
  facts.sub_devices = sub_devices;
  facts.partition_properties = lasting<Property>({Property::partition_by_affinity_domain});
  facts.partition_domains = lasting<Domain>({Domain::numa, Domain::next_partitionable});
}

}  // namespace falx
