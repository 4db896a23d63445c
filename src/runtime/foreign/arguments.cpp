// Recording the launch of a foreign kernel in a command group.
#include "runtime/commands/queue.hpp"
#include "runtime/error.hpp"
#include "runtime/foreign/foreign_kernel.hpp"
#include "runtime/kernels/bundle.hpp"
#include "runtime/memory/access.hpp"
#include "runtime/private.hpp"

#include <algorithm>

namespace falx {

using ArgumentKind = backend::NativeArgument::Kind;

void* address_for(const AccessorHandle& accessor, Command& command, const DeviceState& device) {
  const Access* access = accessor.access();
  if (access == nullptr) return nullptr;
  Storage& storage = access->contents->storage();
  command.bound_buffers.push_back(storage.extent(&device));
  return storage.locate(&device).address + access->buffer_bytes.begin;
}

void CommandGroup::add_foreign_kernel(const BundledKernel& kernel, const LaunchShape& shape) {
  begin_action(shape.kind == KernelKind::single_task ? "single_task" : "parallel_for");
  if (Private::state(kernel.bundle->context) != queue_.lane->context()) {
    fail(sycl::errc::invalid,
         "the kernel belongs to another context than the queue. Make it with queue::get_context.");
  }
  if (std::ranges::contains(shape.global, 0)) return;
  command_->foreign_kernel = kernel.foreign;
  command_->foreign_shape = shape;
}

void CommandGroup::set_value_argument(int index, const void* value, std::size_t bytes) {
  const void* copy = command_->store(value, bytes, alignof(std::max_align_t)).data();
  command_->arguments.push_back({{index, ArgumentKind::value, copy, bytes}});
}

void CommandGroup::set_pointer_argument(int index, const void* pointer) {
  command_->arguments.push_back({{index, ArgumentKind::pointer, pointer, 0}});
}

void CommandGroup::set_local_argument(int index, std::size_t bytes) {
  command_->arguments.push_back(
      {{index, ArgumentKind::local, nullptr, std::max<std::size_t>(bytes, 1)}});
}

void CommandGroup::set_memory_argument(int index, const AccessorHandle& accessor) {
  require(accessor);
  command_->arguments.push_back({{index, ArgumentKind::pointer, nullptr, 0}, accessor});
}

}  // namespace falx
