// What the CUDA backend asks of falx-jit, and how it launches the result. Both sides include this
// header; it needs no LLVM.
#pragma once

#include "codegen/launch_facts.hpp"

#include <falx/builtins.hpp>

namespace falx::ptx {

inline constexpr char entry_name[] = "falx_kernel";

/// Volta is the first to have scoped atomics, and CUDA 12.1 the first to take large parameters.
inline constexpr std::uint32_t oldest_architecture = 70;
inline constexpr std::uint32_t oldest_driver = 12010;

inline constexpr std::uint32_t warp_size = 32;
inline constexpr std::uint32_t max_group_size = 1024;
inline constexpr std::uint32_t max_items_per_thread = 4;

/// Tests set this environment variable to overrule the cost model; docs/testing.md has its form.
inline constexpr char forced_merge_variable[] = "FALX_FORCE_MERGE";

/// What one compiled form of a kernel may assume. Its bytes are part of the cache key.
struct Variant {
  std::uint32_t architecture = 75;       ///< 90 is compute capability 9.0.
  std::uint32_t driver = oldest_driver;  ///< 13000 is CUDA 13.0.
  std::array<std::uint32_t, 3> group{};  ///< Zeros: the code serves any group size.
  /// 0 if the launch has_narrow_ids and fits CUDA's grid. Otherwise 1, and all blocks are in one
  /// row.
  std::uint32_t general_ids = 0;
  /// With this many work-items to a thread, the launch still fills the GPU.
  std::uint32_t spare_items = 1;
  /// With this many, a group's threads also keep its share of local memory busy.
  std::uint32_t spare_items_in_group = 1;
  codegen::KnownCaptures constants{};

  bool operator==(const Variant&) const = default;
};

/// A block is one row of threads, which runs whole work-groups.
struct Blocks {
  std::uint32_t items_per_thread = 1;
  std::uint32_t groups_per_block = 1;
  std::uint32_t axis = 0;           ///< Along which a block's groups lie.
  std::uint32_t staging_bytes = 0;  ///< Of shared memory, for a kernel that has no other use of it.
};

/// What the backend must know of compiled code. It precedes the PTX in falx-jit's reply.
struct CodeFacts {
  Blocks blocks;
  codegen::Captures candidates;  ///< By their offsets in the parameter.
};

/// The kernel has one parameter: the closure, and then this.
struct LaunchArguments {
  std::uint64_t global_size[3];  ///< A range's last groups may reach past it.
  std::uint64_t offset[3];
  std::uint64_t first_block;      ///< With general ids, a launch may take several grids.
  std::uint64_t closure_address;  ///< Of a closure that is not in the parameter.
  std::uint64_t trap_address;     ///< With needs_trap: a work-item that traps sets this uint32_t.
  /// Unless it is 0, the first thread stores `number` here as it starts.
  std::uint64_t progress_address;
  std::uint64_t number;
  std::uint32_t group[3];
  std::uint32_t local_bytes;  ///< Without the scratch.
};

inline constexpr std::size_t max_parameter_bytes = 32760;

constexpr bool closure_by_value(const KernelImage& table) {
  return table.closure_size <= max_parameter_bytes - sizeof(LaunchArguments) &&
         table.closure_alignment <= 64;
}

constexpr std::size_t arguments_offset(const KernelImage& table) {
  return closure_by_value(table) ? (std::size_t{table.closure_size} + 7) / 8 * 8 : 0;
}

constexpr std::uint32_t sub_group_size(const KernelImage& table) {
  return table.required_sub_group_size != 0 ? table.required_sub_group_size : warp_size;
}

/// Shared memory starts with the group scratch, and local memory follows.
constexpr std::size_t scratch_bytes(const KernelImage& table, const Variant& variant) {
  const std::size_t items = variant.group[0] * variant.group[1] * variant.group[2];
  const std::size_t size = sub_group_size(table);
  const std::size_t bytes =
      ((items != 0 ? items : max_group_size) + size - 1) / size * table.scratch_bytes;
  return (bytes + local_memory_alignment - 1) / local_memory_alignment * local_memory_alignment;
}

}  // namespace falx::ptx
