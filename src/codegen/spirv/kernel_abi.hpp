// How a backend calls the SPIR-V of a kernel image. Both sides include this header; it needs no
// LLVM. It is part of the image format: a change takes a new kernel_image_version.
#pragma once

#include <falx/kernel_image.hpp>

#include <cstddef>
#include <cstdint>

namespace falx::spirv {

/// The entry point that every module has. It uses the device's own sub-groups and barriers.
inline constexpr char native_entry[] = "falx_kernel";

/// A second entry point, for drivers whose only collective is a barrier that the whole group
/// reaches. A kernel has one if it uses sub-groups, or if a barrier is conditional.
inline constexpr char lockstep_entry[] = "falx_kernel_lockstep";

/// The parameters of both entry points.
enum Parameter : unsigned {
  local_memory_parameter,  ///< Local accessors, then the group scratch, then the exchange area.
  launch_parameter,        ///< A LaunchArguments, by value.
  closure_parameter,       ///< The closure in whole words; absent unless closure_by_value().
};

/// Ids, offsets and the sizes of an nd_range come from the driver. A range may be padded.
struct LaunchArguments {
  std::uint64_t global_size[3];   ///< Without the padding.
  std::uint64_t closure_address;  ///< Of a copy of the closure, unless closure_by_value().
  std::uint64_t trap_address;     ///< With needs_trap: a work-item that traps sets this uint32_t.
  std::uint32_t scratch_offset;   ///< In local memory; without scratch, the end of the accessors.
  std::uint32_t exchange_offset;  ///< In local memory; for the lockstep entry only.
};
static_assert(sizeof(LaunchArguments) == 48);

/// Fits, with the other parameters, the 1024 bytes that every OpenCL device takes.
inline constexpr std::size_t max_closure_by_value = 960;

constexpr bool closure_by_value(const KernelImage& table) {
  return table.closure_size <= max_closure_by_value;
}

constexpr std::size_t closure_words(const KernelImage& table) {
  return table.closure_size == 0 ? 1 : (std::size_t{table.closure_size} + 7) / 8;
}

constexpr std::uint32_t lockstep_sub_group_size(const KernelImage& table) {
  return table.required_sub_group_size != 0 ? table.required_sub_group_size : 32;
}

/// The exchange area has two 32-bit votes, then a 64-bit slot for each work-item.
inline constexpr std::size_t exchange_slots_offset = 8;

constexpr std::size_t exchange_bytes(std::size_t group_size) {
  return exchange_slots_offset + group_size * 8;
}

}  // namespace falx::spirv
