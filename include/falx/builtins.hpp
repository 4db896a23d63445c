// What a kernel can ask of the device. Each code generator replaces these calls with its own
// instructions; libfalx defines them for the host's own copy of a kernel.
//
// Axis 0 varies fastest, so it is the last dimension of a SYCL range. An axis that the launch
// lacks has size 1. The axis must be a constant, or become one by inlining, for good code.
#pragma once

#include <falx/api.hpp>

#include <cstddef>
#include <cstdint>

namespace falx {

/// The values of these two are those of sycl::memory_order and sycl::memory_scope.
enum class MemoryOrder : int { relaxed, acquire, release, acq_rel, seq_cst };
enum class MemoryScope : int { work_item, sub_group, work_group, device, system };

enum class MemorySpace : int { global_memory, local_memory, private_memory };

/// The floating-point operations take and return the bits of a float or a double.
enum class AtomicOp : int {
  load,
  store,
  exchange,
  add,
  bit_and,
  bit_or,
  bit_xor,
  signed_min,
  signed_max,
  unsigned_min,
  unsigned_max,
  float_add,
  float_min,
  float_max,
};

class SpecializationValues;

/// Only for choosing between two ways to one result: the linker may mix both kinds of file.
#ifdef __SYCL_SINGLE_SOURCE__
constexpr bool has_plugin = true;
#else
constexpr bool has_plugin = false;
#endif

/// Local memory and group scratch start at a multiple of this.
inline constexpr std::size_t local_memory_alignment = 128;

inline constexpr std::size_t work_item_state_bytes = 192;

/// Work-items of a range or a group that follow each other along axis 0. The host's own copy of a
/// kernel is called for the first, and may go on to the others.
struct Row {
  /// A type of its own, so that the compiler knows that a kernel's stores leave it alone.
  enum class Step : std::size_t {};

  Step current{};
  Step length{1};             ///< A barrier makes the current work-item the last.
  std::size_t first_id[3]{};  ///< Global, by axis. It saves a call for each.
};

/// The values that work-items have brought to __falx_meet, in the order of their ids.
struct Meeting {
  void* const* values;
  std::size_t count;
};

}  // namespace falx

// Without the plugin the built-ins stay calls. This lets the compiler move them out of loops.
#ifdef __SYCL_SINGLE_SOURCE__
#define FALX_FIXED FALX_API
#else
#define FALX_FIXED [[gnu::const]] FALX_API
#endif

extern "C" {

/// True inside a kernel. The plugin folds it before it looks at what a kernel reaches.
FALX_API bool __falx_is_device() noexcept;

/// True in a kernel's image, and false in the host's own copy of it. It is folded likewise.
FALX_FIXED bool __falx_is_outlined() noexcept;

/// Ends the work-item and fails the launch.
[[noreturn]] FALX_API void __falx_trap() noexcept;

// These three serve every kind of kernel. The id includes the offset.
FALX_API std::size_t __falx_global_id(int axis) noexcept;
FALX_FIXED std::size_t __falx_global_size(int axis) noexcept;
FALX_FIXED std::size_t __falx_global_offset(int axis) noexcept;

// These two are only for the host's own copy of a kernel.
FALX_API falx::Row* __falx_row() noexcept;
/// The global id of the group's leader, in one call.
FALX_FIXED std::size_t __falx_group_origin(int axis) noexcept;

/// Private memory that any function of a kernel can reach, aligned to 8 bytes and zero at first.
/// Streams keep their formats and places in it.
FALX_API void* __falx_work_item_state() noexcept;

/// `space` must be a literal constant at the call.
FALX_API bool __falx_is_in_space(const void* pointer, falx::MemorySpace space) noexcept;

// From here to the atomics, only kernels over an nd_range may call.
FALX_API std::size_t __falx_local_id(int axis) noexcept;
FALX_FIXED std::size_t __falx_local_size(int axis) noexcept;
FALX_FIXED std::size_t __falx_group_id(int axis) noexcept;
FALX_FIXED std::size_t __falx_group_count(int axis) noexcept;

FALX_API std::uint32_t __falx_sub_group_local_id() noexcept;
/// The last sub-group of a work-group may be smaller than the maximum.
FALX_API std::uint32_t __falx_sub_group_size() noexcept;
FALX_FIXED std::uint32_t __falx_sub_group_max_size() noexcept;
FALX_API std::uint32_t __falx_sub_group_id() noexcept;
FALX_FIXED std::uint32_t __falx_sub_group_count() noexcept;

/// The work-group's local memory. Local accessors are offsets into it.
FALX_FIXED void* __falx_local_memory() noexcept;
/// It may include padding, but no group scratch.
FALX_API std::size_t __falx_local_memory_size() noexcept;

/// Local memory for group algorithms: `bytes` for each sub-group. The argument must be a literal
/// constant at the call, such as a sizeof. All calls of a kernel may return the same memory.
FALX_API void* __falx_group_scratch(std::size_t bytes) noexcept;

/// Local memory of this call's own. The arguments must be literal constants at the call, and all
/// work-items of a group must make the same calls in the same order.
FALX_API void* __falx_group_variable(std::size_t bytes, std::size_t alignment) noexcept;

FALX_API void __falx_group_barrier(falx::MemoryScope fence) noexcept;
FALX_API void __falx_sub_group_barrier(falx::MemoryScope fence) noexcept;

/// A barrier for the host's own copy of a kernel. One work-item is given the `value` of all, which
/// it may change until its next barrier. The others are given none.
FALX_API falx::Meeting __falx_meet(falx::MemoryScope scope, void* value) noexcept;

/// The `value` of the work-item `lane` of this sub-group; unspecified if there is none.
FALX_API std::uint32_t __falx_shuffle_32(std::uint32_t value, std::uint32_t lane) noexcept;
FALX_API std::uint64_t __falx_shuffle_64(std::uint64_t value, std::uint32_t lane) noexcept;

/// Returns the old value. `op` must be a literal constant at the call.
FALX_API std::uint32_t __falx_atomic_32(falx::AtomicOp op, void* address, std::uint32_t operand,
                                        falx::MemoryOrder order, falx::MemoryScope scope) noexcept;
FALX_API std::uint64_t __falx_atomic_64(falx::AtomicOp op, void* address, std::uint64_t operand,
                                        falx::MemoryOrder order, falx::MemoryScope scope) noexcept;

/// A strong compare-and-exchange. Returns the old value.
FALX_API std::uint32_t __falx_compare_exchange_32(void* address, std::uint32_t expected,
                                                  std::uint32_t desired, falx::MemoryOrder order,
                                                  falx::MemoryScope scope) noexcept;
FALX_API std::uint64_t __falx_compare_exchange_64(void* address, std::uint64_t expected,
                                                  std::uint64_t desired, falx::MemoryOrder order,
                                                  falx::MemoryScope scope) noexcept;

FALX_API void __falx_fence(falx::MemoryOrder order, falx::MemoryScope scope) noexcept;

// These mark the scopes of a hierarchical kernel. In the host's own copy, the first leaves the
// group to its leader, and the others do nothing.

/// The kernel's code runs once for each work-group, and its variables are in local memory,
FALX_API void __falx_group_scope() noexcept;
/// except from here, where every work-item runs `function`,
FALX_API void __falx_begin_work_items(const void* function, bool has_logical_range) noexcept;
/// to here,
FALX_API void __falx_end_work_items() noexcept;
/// and except for this variable, of which every work-item has its own.
#if __has_cpp_attribute(gnu::access)
[[gnu::access(none, 1)]]
#endif
FALX_API void __falx_private_variable(const void* variable) noexcept;

/// The value of the sycl::specialization_id at `id`. The last three arguments must be literal
/// constants at the call. Only the host's own copy of a kernel looks at `values`.
FALX_FIXED const void* __falx_specialization_constant(const falx::SpecializationValues* values,
                                                      const void* id, std::size_t size,
                                                      std::size_t alignment) noexcept;

}  // extern "C"

#undef FALX_FIXED
