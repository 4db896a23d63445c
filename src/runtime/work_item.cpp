#include "runtime/work_item.hpp"

#include "runtime/memory/device_variables.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace falx {
namespace {

thread_local WorkItem* current = nullptr;

[[noreturn]] void misused(const char* where) {
  std::fprintf(stderr,
               "falx: a function that only works %s was called elsewhere. Call it only there; a "
               "debugger shows the call.\n",
               where);
  std::abort();
}

WorkItem& item() {
  if (current == nullptr) misused("in a kernel");
  return *current;
}

const RunningKernel& running_kernel() { return *item().kernel; }

const RunningKernel& kernel_with_groups() {
  if (running_kernel().group == nullptr) misused("in a kernel over an nd_range");
  return running_kernel();
}

WorkGroup& group() { return *kernel_with_groups().group; }

std::size_t group_origin(const RunningKernel& kernel, int axis) {
  return kernel.shape.offset[axis] + kernel.group_id[axis] * kernel.shape.local[axis];
}

std::size_t steps_along(int axis) { return axis == 0 ? std::to_underlying(item().row.current) : 0; }

std::uint32_t local_linear_id() { return item().local_linear_id + steps_along(0); }

/// The work-items of a row take turns with one WorkItem.
WorkItem& item_with_own_state() {
  WorkItem& own = item();
  if (std::exchange(own.state_owner, own.row.current) != own.row.current) {
    own.state = {};
    own.group_variables_made = 0;
  }
  return own;
}

std::uint32_t group_size() {
  const auto& local = running_kernel().shape.local;
  return local[0] * local[1] * local[2];
}

}  // namespace

WorkItem*& work_item_of_thread() noexcept { return current; }
WorkItem& current_work_item() { return item(); }

}  // namespace falx

using falx::group;
using falx::item;
using falx::running_kernel;

bool __falx_is_device() noexcept { return falx::current != nullptr; }
bool __falx_is_outlined() noexcept { return false; }
void __falx_trap() noexcept { std::longjmp(item().on_trap, 1); }

std::size_t __falx_global_id(int axis) noexcept {
  return __falx_group_origin(axis) + __falx_local_id(axis);
}
std::size_t __falx_global_size(int axis) noexcept { return running_kernel().shape.global[axis]; }
std::size_t __falx_global_offset(int axis) noexcept { return running_kernel().shape.offset[axis]; }

falx::Row* __falx_row() noexcept {
  falx::WorkItem& own = item();
  for (int axis = 0; axis < 3; ++axis)
    own.row.first_id[axis] = falx::group_origin(*own.kernel, axis) + own.local_id[axis];
  return &own.row;
}
std::size_t __falx_group_origin(int axis) noexcept {
  return falx::group_origin(running_kernel(), axis);
}

void* __falx_work_item_state() noexcept { return falx::item_with_own_state().state.data(); }

std::size_t __falx_local_id(int axis) noexcept {
  return item().local_id[axis] + falx::steps_along(axis);
}
std::size_t __falx_local_size(int axis) noexcept { return running_kernel().shape.local[axis]; }
std::size_t __falx_group_id(int axis) noexcept { return running_kernel().group_id[axis]; }
std::size_t __falx_group_count(int axis) noexcept { return running_kernel().group_count[axis]; }

std::uint32_t __falx_sub_group_max_size() noexcept { return running_kernel().sub_group_max_size; }
std::uint32_t __falx_sub_group_local_id() noexcept {
  return falx::local_linear_id() % __falx_sub_group_max_size();
}
std::uint32_t __falx_sub_group_id() noexcept {
  return falx::local_linear_id() / __falx_sub_group_max_size();
}
std::uint32_t __falx_sub_group_size() noexcept {
  const std::uint32_t full = __falx_sub_group_max_size();
  return std::min(full, falx::group_size() - __falx_sub_group_id() * full);
}
std::uint32_t __falx_sub_group_count() noexcept {
  return (falx::group_size() - 1) / __falx_sub_group_max_size() + 1;
}

void* __falx_local_memory() noexcept { return falx::kernel_with_groups().local_memory; }
void* __falx_group_scratch(std::size_t bytes) noexcept {
  return group().scratch(bytes * __falx_sub_group_count());
}

void* __falx_group_variable(std::size_t bytes, std::size_t) noexcept {
  return group().variable(falx::item_with_own_state().group_variables_made++, bytes);
}

void* __falx_device_variable(const falx::DeviceVariableHeader* variable, std::size_t bytes) {
  return running_kernel().variables->locate(*variable, bytes);
}

void __falx_group_barrier(falx::MemoryScope fence) noexcept {
  __falx_fence(falx::MemoryOrder::acq_rel, fence);
  group().barrier();
}
void __falx_sub_group_barrier(falx::MemoryScope fence) noexcept {
  __falx_fence(falx::MemoryOrder::acq_rel, fence);
  group().sub_group_barrier();
}

void __falx_group_scope() noexcept { item().is_alone = true; }
void __falx_begin_work_items(const void*, bool) noexcept {}
void __falx_end_work_items() noexcept {}
void __falx_private_variable(const void*) noexcept {}

falx::Meeting __falx_meet(falx::MemoryScope scope, void* value) noexcept {
  return group().meet(scope, value);
}

std::uint32_t __falx_shuffle_32(std::uint32_t value, std::uint32_t lane) noexcept {
  return group().shuffle(value, lane);
}
std::uint64_t __falx_shuffle_64(std::uint64_t value, std::uint32_t lane) noexcept {
  return group().shuffle(value, lane);
}
