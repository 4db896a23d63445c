#include "device_info.hpp"

#include "codegen/ptx/device_abi.hpp"
#include "runtime/error.hpp"

namespace falx::cuda {
namespace {

/// Kept back from local accessors, for group algorithms.
constexpr std::size_t scratch_reserve = 1024;

std::uint32_t attribute(int device, Attribute which) {
  int value = 0;
  check(api().cuDeviceGetAttribute(&value, which, device), "describe a GPU");
  return value;
}

}  // namespace

Gpu read_gpu(int ordinal, std::uint32_t driver) {
  int id = 0;
  check(api().cuDeviceGet(&id, ordinal), "describe a GPU");
  using enum Attribute;
  return {id,
          10 * attribute(id, major) + attribute(id, minor),
          driver,
          attribute(id, threads_per_multiprocessor),
          attribute(id, shared_bytes_per_multiprocessor),
          attribute(id, shared_bytes_per_block)};
}

backend::DeviceInfo read_device_info(const Gpu& gpu) {
  using enum Attribute;
  const auto has = [&](Attribute which) { return attribute(gpu.id, which) != 0; };
  char name[256]{};
  std::size_t bytes = 0;
  check(api().cuDeviceGetName(name, sizeof name, gpu.id), "describe a GPU");
  check(api().cuDeviceTotalMem_v2(&bytes, gpu.id), "describe a GPU");
  constexpr std::size_t group = ptx::max_group_size;
  return {
      .type = backend::DeviceType::gpu,
      .name = name,
      .vendor = "NVIDIA Corporation",
      .vendor_id = 0x10de,
      .version = text(gpu.architecture / 10, '.', gpu.architecture % 10),
      .driver_version = "CUDA " + spell_version(gpu.driver),
      .memory_model = "CUDA's unified addresses",
      .compute_units = attribute(gpu.id, multiprocessors),
      .clock_mhz = attribute(gpu.id, clock_khz) / 1000,
      .vector_bytes = sizeof(float),
      .max_group_size = group,
      .max_group_extent = {group, group, group},
      .sub_group_sizes = {1, 2, 4, 8, 16, ptx::warp_size},
      .max_sub_groups = group,
      .global_memory_bytes = bytes,
      .max_allocation_bytes = bytes,
      .local_memory_bytes = gpu.shared_bytes_per_block - scratch_reserve,
      .cache_bytes = attribute(gpu.id, l2_bytes),
      .cache_line_bytes = 128,
      .max_closure_bytes = bytes,
      .timer_resolution_ns = 500,
      .fp16 = true,
      .fp64 = true,
      .atomic64 = true,
      .host_allocations = true,
      .shared_allocations = has(managed_memory),
      .system_allocations = has(pageable_memory_access),
      .concurrent_atomics = has(host_native_atomics) && has(concurrent_managed_access),
      .migrates_shared_memory = has(concurrent_managed_access),
      .keeps_all_orders = true,
      .error_correction = has(error_correction),
      .half_abilities = {.denormals = true, .fma = true},
      .float_abilities = {.denormals = true, .fma = true, .exact_divide_and_sqrt = true},
      .max_groups = PTRDIFF_MAX,
  };
}

}  // namespace falx::cuda
