// The state behind <falx/builtins.hpp> while the host's own copy of a kernel runs.
#pragma once

#include <falx/builtins.hpp>
#include <falx/launch_shape.hpp>

#include <array>
#include <csetjmp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace falx {

class DeviceVariables;

/// What the work-items of a group do together. Each call is made by the current work-item.
class WorkGroup {
public:
  virtual void barrier() noexcept = 0;
  virtual void sub_group_barrier() noexcept = 0;
  virtual std::uint64_t shuffle(std::uint64_t value, std::uint32_t lane) = 0;
  virtual Meeting meet(MemoryScope scope, void* value) = 0;
  virtual void* scratch(std::size_t bytes) = 0;
  /// The memory of each work-item's `number`th call of __falx_group_variable.
  virtual void* variable(std::size_t number, std::size_t bytes) = 0;
  virtual bool holds_variable_at(const void* address) const = 0;

protected:
  ~WorkGroup() = default;
};

/// What the work-items on one thread have in common.
struct RunningKernel {
  LaunchShape shape;
  std::span<const std::byte> closure;
  DeviceVariables* variables = nullptr;

  // Only a kernel over an nd_range has these.
  WorkGroup* group = nullptr;
  void* local_memory = nullptr;
  std::size_t local_bytes = 0;
  std::uint32_t sub_group_max_size = 0;
  std::array<std::size_t, 3> group_count{};
  std::array<std::size_t, 3> group_id{};
};

struct WorkItem {
  const RunningKernel* kernel = nullptr;
  /// Of the row's first. A range counts as one group.
  std::array<std::size_t, 3> local_id{};
  std::uint32_t local_linear_id = 0;
  bool is_alone = false;  ///< It does the work of its whole group.
  Row row;
  /// Whose `state` and `group_variables_made` these are. They are cleared when another first asks.
  std::optional<Row::Step> state_owner;
  std::array<std::uint64_t, work_item_state_bytes / 8> state{};
  std::size_t group_variables_made = 0;
  const void* first_frame = nullptr;  ///< The kernel's variables lie below it.
  std::jmp_buf on_trap;
};

/// The one that the built-ins answer for. Null outside a kernel.
FALX_API WorkItem*& work_item_of_thread() noexcept;
/// Ends the program outside a kernel.
FALX_API WorkItem& current_work_item();

}  // namespace falx
