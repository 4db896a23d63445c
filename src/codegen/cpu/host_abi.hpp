// What the host backend asks of the work-group compiler, and how it calls the result.
// Both sides include this header; it needs no LLVM.
#pragma once

#include "codegen/launch_facts.hpp"

namespace falx::cpu {

inline constexpr std::uint32_t default_sub_group_size = 32;
/// None passes the default, since programs take the largest for the one that their kernels get.
inline constexpr std::uint32_t sub_group_sizes[] = {1, 2, 4, 8, 16, 32};
inline constexpr std::uint32_t max_group_size = 1024;

/// Local and private memory must be aligned to this, and usable this far past both their ends.
inline constexpr std::uint64_t memory_margin = 4096;

/// Tests set this environment variable to overrule the cost model; docs/testing.md has its form.
inline constexpr char forced_layout_variable[] = "FALX_FORCE_LAYOUT";

enum class Isa : std::uint32_t { native, avx512, avx2, sse2 };

/// What one compiled form of a kernel may assume. Its bytes are part of the cache key.
struct Variant {
  Isa isa = Isa::native;
  std::uint32_t local_size[3] = {0, 0, 0};  ///< Zeros: the code serves any group size.
  std::uint32_t general_ids = 0;            ///< 0 if the launch has_narrow_ids.
  /// By axis, a power of two that the global size does not pass; 0 for a large one.
  std::uint32_t small_extent[3] = {0, 0, 0};
  std::uint32_t explain = 0;  ///< 1: keep source lines for CompiledKernel::explanation.
  /// An element this large for each work-item fills the last cache; 0 if no element does.
  std::uint32_t streaming_bytes = 0;
  std::uint64_t checked = 0;  ///< 1: the form that check_abi.hpp describes.
  codegen::KnownCaptures constants{};

  bool operator==(const Variant&) const = default;
};

/// One launch, by axis. For a range or a single task the local size is 1.
struct LaunchArguments {
  std::uint64_t global_size[3];
  std::uint64_t local_size[3];
  std::uint64_t offset[3];
  /// The launch is cut into tiles of CompiledKernel::tile work-items, rounded up.
  std::uint64_t tile_count[3];
  /// A work-item that traps stores 1 here.
  std::uint32_t* trapped;
  std::uint64_t local_bytes;
};

/// The one export of a compiled kernel.
struct CompiledKernel {
  /// Runs the tiles from `first` up to `last`, numbered with axis 0 fastest. Each thread brings
  /// its own local and private memory; the latter includes the group scratch.
  void (*run)(const void* closure, const LaunchArguments* launch, void* local_memory,
              void* private_memory, std::uint64_t first, std::uint64_t last);
  /// Null, unless the kernel gathers atomic updates in private memory. A thread then calls the one
  /// before its first tiles of a launch, and the other after its last.
  void (*clear_tables)(void* private_memory);
  void (*flush_tables)(void* private_memory);
  std::uint64_t tile[3];  ///< Zeros: a tile is one work-group.
  std::uint64_t private_bytes;
  const char* explanation;       ///< For people: how the kernel was vectorized.
  codegen::Captures candidates;  ///< Knowing these would give better code.
};

inline constexpr char compiled_kernel_symbol[] = "falx_compiled_kernel";

}  // namespace falx::cpu
