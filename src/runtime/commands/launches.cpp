// Adding a kernel to a command group, with its bundle and its specialization constants.
#include "runtime/commands/launch_checks.hpp"
#include "runtime/commands/queue.hpp"
#include "runtime/error.hpp"
#include "runtime/kernels/binding.hpp"
#include "runtime/kernels/bundle.hpp"
#include "runtime/memory/access.hpp"
#include "runtime/private.hpp"

#include <algorithm>
#include <cstring>

namespace falx {
namespace {

void check_has_no_bundle(const Command& command) {
  if (command.bundle) {
    fail(sycl::errc::invalid,
         "a command group that uses a kernel bundle has the bundle's specialization constants. Set "
         "and get them there.");
  }
}

/// Null if the command has no bundle, or the kernel is one of Falx's own.
const BundledKernel* in_bundle(KernelDescriptor& kernel, const Command& command,
                               DeviceState& device) {
  if (!command.bundle || kernel.name == nullptr) return nullptr;
  const BundledKernel* bundled = command.bundle->find(Private::make<sycl::kernel_id>(kernel.name));
  if (bundled == nullptr ||
      !std::ranges::contains(command.bundle->devices, Private::make<sycl::device>(device))) {
    fail(sycl::errc::kernel_not_supported,
         text("cannot launch '", KernelRecord::of(kernel).name(), "' on '", device.info().name,
              "': the command group's kernel bundle lacks that ",
              bundled == nullptr ? "kernel" : "device", ". Use a bundle that has it, or none."));
  }
  return bundled;
}

/// The function object, then its slots.
std::span<std::byte> store_closure(Command& command, const BoundKernel& kernel, const void* closure,
                                   std::size_t bytes, std::size_t alignment) {
  if (kernel.constants.empty() && kernel.variables.empty())
    return command.store(closure, bytes, alignment);
  const std::size_t size = kernel.record.image()->closure_size;
  const std::span whole{static_cast<std::byte*>(command.memory()->allocate(size, alignment)), size};
  std::memcpy(whole.data(), closure, bytes);
  std::ranges::fill(whole.subspan(bytes), std::byte{});
  std::ranges::copy(std::as_bytes(std::span{kernel.constants}),
                    whole.last(kernel.constants.size()).begin());
  return whole;
}

void bind_variable(const ClosureSlot& slot, std::span<std::byte> closure, Command& command,
                   Lane& lane) {
  const auto& variable = *static_cast<const DeviceVariableHeader*>(slot.id);
  const bool prints = identity_of(variable) == print_log_identity;
  if (prints) command.print_log = &lane.print_log();
  const void* address = prints ? static_cast<void*>(command.print_log->count())
                               : lane.variables().locate(variable, slot.size);
  std::memcpy(&closure[slot.offset], static_cast<const void*>(&address), sizeof address);
}

}  // namespace

std::size_t default_group_size(KernelDescriptor& kernel, int axis) {
  const KernelImage* image = KernelRecord::of(kernel).image();
  if (image == nullptr) return 1;
  if (image->required_group_size[0] != 0) return image->required_group_size[axis];
  // More work-items than one help only where they share out a range.
  constexpr std::size_t sharers = 32;
  return axis == 0 && (image->needs & needs_logical_ranges) != 0 ? sharers : 1;
}

void CommandGroup::use_bundle(std::shared_ptr<const BundleState> bundle) {
  if (Private::state(bundle->context) != queue_.lane->context()) {
    fail(sycl::errc::invalid,
         "the kernel bundle belongs to another context than the queue. Get it for "
         "queue::get_context.");
  }
  if (!command_->constants.empty()) {
    fail(sycl::errc::invalid,
         "a command group that has set a specialization constant cannot use a kernel bundle. Set "
         "the constant in the bundle before it is built.");
  }
  command_->bundle = std::move(bundle);
}

void CommandGroup::set_constant(const void* id, const void* value, std::size_t size,
                                std::size_t alignment) {
  check_has_no_bundle(*command_);
  command_->constants.set(id, value, size, alignment);
}

const void* CommandGroup::constant(const void* id) const {
  check_has_no_bundle(*command_);
  return command_->constants.find(id);
}

const SpecializationValues* CommandGroup::kernel_constants() {
  const auto values = std::make_shared<SpecializationValues>();
  keep_alive(values);
  return command_->kernel_constants = values.get();
}

void CommandGroup::add_launch(KernelDescriptor& kernel, const LaunchShape& shape,
                              const void* closure, std::size_t bytes, std::size_t alignment) {
  Command& command = *command_;
  DeviceState& device = queue_.lane->device();
  const BundledKernel* bundled = in_bundle(kernel, command, device);
  const SpecializationValues& constants = bundled ? bundled->constants : command.constants;
  if (auto* for_host_copy = std::exchange(command.kernel_constants, nullptr))
    *for_host_copy = constants;
  const BoundKernel bound = bind_kernel(kernel, device, constants, bundled, command.memory());
  KernelRecord& record = bound.record;
  if (command.kernel_name.empty()) command.kernel_name = record.name();

  std::size_t local_bytes = shape.kind == KernelKind::nd_range ? command.local_bytes : 0;
  if (const KernelImage* image = record.image()) {
    local_bytes += image->group_variable_bytes;
    alignment = image->closure_alignment;
  }
  const std::span<std::byte> copy = store_closure(command, bound, closure, bytes, alignment);
  backend::Kernel* loaded = check_and_load(
      {record, device, shape, copy.size(), local_bytes, command.captured_local_accessor});

  for (const AccessorHandle* accessor : command.captured) {
    if (accessor->access() == nullptr) continue;
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(&accessor->first_) -
                               reinterpret_cast<std::uintptr_t>(closure);
    if (offset >= bytes || accessor->access()->hold) {
      fail(sycl::errc::kernel_argument,
           text("'", record.name(), "' captures ",
                offset >= bytes ? "an accessor in heap memory" : "a host accessor",
                ", which no device can use. Capture a sycl::accessor by value."));
    }
    command.bindings.push_back({accessor->access(), &copy[offset]});
  }

  if (loaded == nullptr) return;
  for (const ClosureSlot& slot : bound.variables) bind_variable(slot, copy, command, *queue_.lane);
  command.operations.emplace_back(backend::Launch{*loaded,
                                                  bound.has_host_copy ? kernel.host_entry : nullptr,
                                                  shape,
                                                  copy,
                                                  alignment,
                                                  local_bytes,
                                                  {},
                                                  &queue_.lane->variables()});
}

}  // namespace falx

void sycl::handler::use_kernel_bundle(const kernel_bundle<bundle_state::executable>& execBundle) {
  state_.use_bundle(falx::Private::state(execBundle));
}

void sycl::handler::launch_object(const kernel& object, const falx::LaunchShape& shape) {
  if (falx::state_of(object).foreign)
    return state_.add_foreign_kernel(falx::state_of(object), shape);
  falx::fail(errc::invalid,
             falx::text("'", falx::state_of(object).id.get_name(),
                        "' is written in SYCL, so a sycl::kernel cannot launch it. Launch its "
                        "function object, after handler::use_kernel_bundle if you have a bundle."));
}
