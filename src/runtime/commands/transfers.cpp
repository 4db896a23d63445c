// The copies and fills of a command group, on USM and on accessors.
#include <falx/command_group.hpp>

#include "runtime/commands/queue.hpp"
#include "runtime/error.hpp"
#include "runtime/memory/access.hpp"

#include <algorithm>

namespace falx {
namespace {

using Runs = std::vector<std::span<std::byte>>;

std::size_t checked_bytes(const char* action, std::size_t count, std::size_t element_bytes) {
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(count, element_bytes, &bytes) || bytes > PTRDIFF_MAX) {
    fail(sycl::errc::invalid,
         text("a ", action, " of ", count, " elements of ", element_bytes,
              " bytes is larger than the address space. Check how the count was computed."));
  }
  return bytes;
}

void check_pointer(const void* pointer, const char* role, const char* action, std::size_t bytes) {
  if (pointer == nullptr && bytes != 0) {
    fail(sycl::errc::invalid, text("the ", role, " of a ", action, " of ", bytes,
                                   " bytes is null. Check whether its allocation failed."));
  }
}

std::size_t bytes_of(const AccessorHandle& accessor) {
  return accessor.access() != nullptr ? byte_size(accessor.access()->region) : 0;
}

Runs runs_on(const DeviceState& device, const AccessorHandle& accessor) {
  Runs runs;
  if (const Access* access = accessor.access()) {
    std::byte* first = access->first_element(&device);
    for (const ByteRange run : runs_of(access->region)) {
      runs.emplace_back(first + run.begin, run.size());
    }
  }
  return runs;
}

Runs one_run(const void* memory, std::size_t bytes) {
  return {{static_cast<std::byte*>(const_cast<void*>(memory)), bytes}};
}

/// The distance between two rows in bytes.
std::size_t checked_pitch(const char* action, Rows rows, std::size_t width,
                          std::size_t element_bytes) {
  if (width > rows.pitch) {
    fail(sycl::errc::invalid,
         text("the rows of a 2-D ", action, " are ", width, " wide, but start only ", rows.pitch,
              " apart. Give a pitch that is no less than the width."));
  }
  return checked_bytes(action, rows.pitch, element_bytes);
}

std::byte* row_at(Rows rows, std::size_t distance) {
  return static_cast<std::byte*>(const_cast<void*>(rows.first)) + distance;
}

/// Copies all of `from`, which `to` has room for.
void add_copies(Command& command, Runs to, const Runs& from) {
  auto target = to.begin();
  for (std::span<std::byte> source : from) {
    while (!source.empty()) {
      if (target->empty()) ++target;
      const std::size_t bytes = std::min(source.size(), target->size());
      command.operations.emplace_back(Copy{target->data(), source.data(), bytes});
      source = source.subspan(bytes);
      *target = target->subspan(bytes);
    }
  }
}

}  // namespace

void CommandGroup::add_copy(void* to, const void* from, std::size_t count,
                            std::size_t element_bytes) {
  const std::size_t bytes = checked_bytes("copy", count, element_bytes);
  check_pointer(to, "destination", "copy", bytes);
  check_pointer(from, "source", "copy", bytes);
  if (bytes != 0 && to != from) command_->operations.emplace_back(Copy{to, from, bytes});
}

void CommandGroup::add_copy(const AccessorHandle& to, const void* from) {
  require(to);
  check_pointer(from, "source", "copy", bytes_of(to));
  add_copies(*command_, runs_on(queue_.lane->device(), to), one_run(from, bytes_of(to)));
}

void CommandGroup::add_copy(void* to, const AccessorHandle& from) {
  require(from);
  check_pointer(to, "destination", "copy", bytes_of(from));
  add_copies(*command_, one_run(to, bytes_of(from)), runs_on(queue_.lane->device(), from));
}

void CommandGroup::add_copy(const AccessorHandle& to, const AccessorHandle& from) {
  require(to);
  require(from);
  if (bytes_of(to) < bytes_of(from)) {
    fail(sycl::errc::invalid,
         text("a copy's source has ", bytes_of(from), " bytes, and its destination only ",
              bytes_of(to), ". Use a ranged accessor for the source."));
  }
  const DeviceState& device = queue_.lane->device();
  add_copies(*command_, runs_on(device, to), runs_on(device, from));
}

void CommandGroup::add_fill(void* to, const void* pattern, std::size_t pattern_bytes,
                            std::size_t count) {
  check_pointer(to, "destination", "fill", checked_bytes("fill", count, pattern_bytes));
  if (count == 0) return;
  command_->operations.emplace_back(Fill{to, command_->store(pattern, pattern_bytes, 1), count});
}

void CommandGroup::add_fill(const AccessorHandle& to, const void* element) {
  require(to);
  for (const auto run : runs_on(queue_.lane->device(), to)) {
    const std::size_t element_bytes = to.access()->region.element_bytes;
    add_fill(run.data(), element, element_bytes, run.size() / element_bytes);
  }
}

void CommandGroup::add_copy(Rows to, Rows from, std::size_t width, std::size_t height,
                            std::size_t element_bytes) {
  const std::size_t to_step = checked_pitch("copy", to, width, element_bytes);
  const std::size_t from_step = checked_pitch("copy", from, width, element_bytes);
  if (to.pitch == width && from.pitch == width)
    return add_copy(row_at(to, 0), from.first, height, to_step);
  for (std::size_t row = 0; row < height && width != 0; ++row)
    add_copy(row_at(to, row * to_step), row_at(from, row * from_step), width, element_bytes);
}

void CommandGroup::add_fill(Rows to, const void* pattern, std::size_t pattern_bytes,
                            std::size_t width, std::size_t height) {
  const std::size_t step = checked_pitch("fill", to, width, pattern_bytes);
  if (to.pitch == width)
    return add_fill(row_at(to, 0), pattern, pattern_bytes,
                    checked_bytes("fill", height, step) / pattern_bytes);
  for (std::size_t row = 0; row < height && width != 0; ++row)
    add_fill(row_at(to, row * step), pattern, pattern_bytes, width);
}

void* CommandGroup::locate(const VariableValue& value, std::size_t first, std::size_t count,
                           std::size_t element_bytes) {
  const std::size_t size = value.bytes / element_bytes;
  if (first > size || count > size - first) {
    fail(sycl::errc::invalid,
         text("a copy of ", count, element_bytes == 1 ? " bytes" : " elements", " from number ",
              first, " on does not fit a device_global that has ", size, ". Copy fewer."));
  }
  return queue_.lane->variables().locate(value.variable, value.variable_bytes) + value.offset +
         first * element_bytes;
}

void CommandGroup::add_prefetch(const void* memory, std::size_t bytes) {
  if (bytes != 0 && queue_.lane->device().info().migrates_shared_memory)
    command_->operations.emplace_back(Prefetch{memory, bytes});
}

void CommandGroup::add_update_host(const AccessorHandle& accessor) {
  require(accessor);
  if (auto* requirement = command_->requirement_for(accessor.access())) requirement->on_host = true;
}

}  // namespace falx
