// Recording a command, and handing it to its queue. Copies and fills are in transfers.cpp,
// and kernels in launches.cpp.
#include <sycl/handler.hpp>

#include "runtime/commands/queue.hpp"
#include "runtime/error.hpp"
#include "runtime/foreign/foreign_kernel.hpp"
#include "runtime/memory/access.hpp"
#include "runtime/memory/relay.hpp"
#include "runtime/private.hpp"
#include "runtime/rounding.hpp"
#include "runtime/scheduling/contention.hpp"
#include "runtime/scheduling/workers.hpp"
#include "runtime/settings.hpp"
#include "runtime/trace.hpp"

#include <algorithm>
#include <cstring>

namespace falx {
namespace {

Place user_of(const Command::Requirement& requirement, const Command& command, const Lane& lane) {
  return requirement.on_host || command.host_task ? nullptr : &lane.device();
}

bool needs_tracking(const Command& command, const Lane& lane) {
  return command.operations.empty() || !command.dependencies.empty() ||
         !command.requirements.empty() || !command.resources.empty() || command.may_print() ||
         lane.is_profiled();
}

Task::Kind kind_of(const Command& command, const Lane& lane) {
  if (command.host_task || !command.mutexes.empty() || !command.relayed.empty())
    return Task::Kind::host;
  // With no operation, the backend has nothing to time.
  return command.operations.empty() && lane.is_profiled() ? Task::Kind::marker : Task::Kind::device;
}

/// The program may use a buffer with a mutex between any two commands. Its contents therefore stay
/// on the host, and a device's copy lasts for one command, which a worker runs under the mutex.
void lend_under_mutex(Command& command, Use& use, std::mutex* mutex) {
  if (!std::ranges::contains(command.mutexes, mutex)) {
    // One order for all commands, so that two cannot each hold what the other waits for.
    command.mutexes.insert(std::ranges::lower_bound(command.mutexes, mutex), mutex);
  }
  const Place device = std::exchange(use.place, nullptr);
  if (device == nullptr) return;
  std::byte* on_host = use.contents->storage().locate(nullptr).address + use.bytes.begin;
  std::byte* on_device = use.contents->storage().locate(device).address + use.bytes.begin;
  auto& operations = command.relayed.empty() ? command.operations : command.relayed;
  // A launch refers to its kernel and cannot be assigned, so the list is made anew.
  std::vector<Operation> wrapped{Copy{on_device, on_host, use.bytes.size()}};
  std::ranges::copy(operations, std::back_inserter(wrapped));
  if (use.writes) wrapped.emplace_back(Copy{on_host, on_device, use.bytes.size()});
  operations = std::move(wrapped);
}

/// Makes the command depend on the compilations of its kernels, so that `submit` need not wait.
void start_compilations(Command& command, const Lane& lane) {
  if (lane.stream().is_shared()) return;
  for (const Operation& operation : command.operations) {
    const auto* launch = std::get_if<backend::Launch>(&operation);
    auto compile = launch != nullptr ? lane.stream().compilation_for(*launch) : nullptr;
    if (!compile) continue;
    const auto compiled = std::make_shared<Task>(Task::Kind::marker, nullptr, nullptr);
    workers::run_compilation([compiled, compile = std::move(compile)] {
      try {
        compile();
      } catch (...) {  // NOLINT(bugprone-empty-catch): the launch tries again, and reports.
      }
      compiled->start();
    });
    command.dependencies.push_back(compiled->completion());
  }
}

/// Takes `command`, unless a small copy of its work will do.
Completion submit_as_task(Command*& command, const std::shared_ptr<Lane>& lane,
                          bool keeps_its_place) {
  std::vector<Use> uses;
  uses.reserve(command->requirements.size());
  for (const auto& requirement : command->requirements) {
    const Access& access = *requirement.accessor.access();
    uses.push_back(access.use_by(user_of(requirement, *command, *lane)));
    if (access.mutex != nullptr) lend_under_mutex(*command, uses.back(), access.mutex);
  }
  const Task::Kind kind = kind_of(*command, *lane);
  auto dependencies = std::exchange(command->dependencies, {});
  auto plain = command->copy_plain_launch();
  PlainLaunches* const launches = plain.get();
  std::unique_ptr<Work> work = std::move(plain);
  if (!work) work.reset(std::exchange(command, nullptr));
  const auto task = std::make_shared<Task>(kind, lane, std::move(work), std::move(dependencies));
  task->keeps_its_place = keeps_its_place;
  if (keeps_its_place) task->open_launches = launches;
  if (lane->is_profiled()) task->enable_profiling();

  lane->prune();
  if (uses.empty()) {
    lane->admit(task);
  } else {
    order_after_buffers(task, lane, uses);
  }
  task->start();
  return task->completion(launches != nullptr ? 1 : 0);
}

}  // namespace

CommandGroup::CommandGroup(QueueState& queue)
    : queue_(queue), command_(queue.take_command().release()) {}

CommandGroup::~CommandGroup() {
  if (command_ != nullptr) queue_.give_back(std::unique_ptr<Command>(command_));
}

sycl::device CommandGroup::device() const {
  return Private::make<sycl::device>(queue_.lane->device());
}

DeviceState& CommandGroup::working_device() const { return queue_.lane->device(); }

void CommandGroup::depend_on(const sycl::event& event) {
  const Completion& end = Private::state(event);
  if (end.task || end.lane) command_->dependencies.push_back(end);
}

void CommandGroup::require(const AccessorHandle& accessor) {
  const Access* access = accessor.access();
  if (access == nullptr || command_->requirement_for(access) != nullptr) return;
  if (access->hold) {
    fail(sycl::errc::invalid,
         "a command group cannot require a host accessor. Make an accessor with the handler.");
  }
  if (access->buffer_bytes.begin % base_alignment != 0) {
    fail(sycl::errc::invalid,
         text("a sub-buffer that starts at byte ", access->buffer_bytes.begin,
              " cannot be used on a device. Start it at a multiple of ", base_alignment,
              " bytes (info::device::mem_base_addr_align), or use a ranged accessor."));
  }
  command_->requirements.push_back({accessor});
}

void CommandGroup::keep_alive(std::shared_ptr<const void> resource) {
  command_->resources.push_back(std::move(resource));
}

void* CommandGroup::scratch_memory(std::size_t bytes, std::size_t alignment) {
  if (bytes == 0) return nullptr;
  const auto memory =
      queue_.lane->device().allocate(bytes, alignment, "a command's partial results");
  keep_alive(memory);
  return memory.get();
}

std::size_t CommandGroup::local_memory(std::size_t bytes, std::size_t alignment) {
  // Kernels often read an array of scalars four at a time.
  alignment = std::max<std::size_t>(alignment, 16);
  // The sum saturates, and the launch refuses it.
  constexpr std::size_t most = PTRDIFF_MAX;
  const std::size_t offset = round_up(command_->local_bytes, alignment);
  command_->local_bytes = std::min(offset + std::min(bytes, most), most);
  if (settings().debug)
    command_->views.push_back({offset, true, {.array = {1, 1, bytes}, .extent = {1, 1, bytes}}});
  return offset;
}

void CommandGroup::begin_action(const char* name) {
  if (const char* earlier = std::exchange(command_->action, name)) {
    fail(sycl::errc::invalid, text("a command group can have one action, and this one calls ", name,
                                   " after ", earlier, ". Submit each in a group of its own."));
  }
}

void CommandGroup::add_barrier(bool follows_all) {
  Lane& lane = *queue_.lane;
  if (lane.is_in_order()) return;
  command_->is_barrier = true;
  if (!follows_all) return;
  command_->dependencies.append_range(lane.held());
  command_->dependencies.push_back(lane.issued());
}

CommandGroup::Capture::Capture(CommandGroup& group) : command_(*group.command_) {
  capturing_command = &command_;
}

CommandGroup::Capture::~Capture() {
  capturing_command = nullptr;
  command_.captured.clear();
  command_.captured_local_accessor = false;
}

void CommandGroup::adopt_host_task(HostTask* task) {
  command_->host_task.reset(task);
  if (command_->captured_local_accessor) {
    fail(sycl::errc::kernel_argument,
         "a host task captures a local_accessor, and only work-groups have local memory. Use "
         "ordinary memory.");
  }
  for (AccessorHandle* accessor : command_->captured) {
    if (accessor->access() == nullptr || accessor->access()->hold) continue;
    command_->bindings.push_back({accessor->access(), static_cast<void*>(&accessor->first_)});
  }
}

void CommandGroup::bind_accessors() {
  for (const auto& [access, address_slot] : command_->bindings) {
    const auto* requirement = command_->requirement_for(access);
    if (requirement == nullptr) {
      fail(sycl::errc::kernel_argument,
           text(command_->host_task ? "a host task" : text("'", command_->kernel_name, "'"),
                " captures an accessor that is not bound to its command group. Pass a "
                "placeholder to handler::require, or make the accessor with this handler."));
    }
    const Place user = user_of(*requirement, *command_, *queue_.lane);
    const void* address = access->first_element(user);
    std::memcpy(address_slot, static_cast<const void*>(&address), sizeof address);
    command_->bound_buffers.push_back(access->contents->storage().extent(user));
    if (settings().debug)
      command_->views.push_back({reinterpret_cast<std::uintptr_t>(address), false, access->region});
  }
  for (Operation& operation : command_->operations)
    if (auto* launch = std::get_if<backend::Launch>(&operation)) {
      launch->buffers = command_->bound_buffers;
      launch->views = command_->views;
    }
}

sycl::event CommandGroup::submit() {
  contention::give_way();
  const trace::Span span{"submit", !command_->kernel_name.empty() ? command_->kernel_name
                                   : command_->action != nullptr  ? command_->action
                                                                  : "nothing"};
  if (command_->foreign_kernel) command_->foreign_kernel->add_to(*command_, queue_.lane->device());
  bind_accessors();
  queue_.follow_barrier(*command_);
  if (needs_relay(command_->operations, queue_.lane->device()))
    command_->relayed.swap(command_->operations);
  const bool is_independent =
      command_->dependencies.empty() && command_->requirements.empty() && !command_->may_print();
  start_compilations(*command_, *queue_.lane);
  if (!needs_tracking(*command_, *queue_.lane)) {
    if (auto end = queue_.lane->try_issue(command_->operations)) {
      return Private::make<sycl::event>(std::move(*end));
    }
  }
  const auto covered = command_->is_barrier ? std::optional(command_->dependencies) : std::nullopt;
  Completion end = submit_as_task(command_, queue_.lane, is_independent);
  if (covered) queue_.raise_barrier(end, *covered);
  return Private::make<sycl::event>(std::move(end));
}

}  // namespace falx

void sycl::handler::depends_on(const std::vector<event>& depEvents) {
  for (const event& depEvent : depEvents) state_.depend_on(depEvent);
}
