// Command lists and queues. Each engine has a thread, which takes the newest command that may
// run: what is not ordered by events or barriers runs backwards.
#include "state.hpp"

#include <bit>
#include <cstring>
#include <deque>
#include <thread>

namespace falx::test::level_zero {
namespace {

struct Command {
  std::function<void(cl_command_queue)> run;  ///< Empty for a barrier.
  std::vector<int*> used;                     ///< The counts of users that it has raised.
  ze_event_handle_t signal = nullptr;
  std::vector<ze_event_handle_t> waits{};
};

struct Engine {
  std::deque<Command> commands;
  bool is_running = false;
  bool is_destroyed = false;

  bool is_idle() const { return commands.empty() && !is_running; }
};

struct Place {
  ze_context_handle_t context;
  ze_device_handle_t device;
  std::uint32_t ordinal;
};

}  // namespace
}  // namespace falx::test::level_zero

struct _ze_command_queue_handle_t {
  falx::test::level_zero::Place place;
  std::shared_ptr<falx::test::level_zero::Engine> engine;
};

struct _ze_command_list_handle_t {
  falx::test::level_zero::Place place;
  std::shared_ptr<falx::test::level_zero::Engine> engine{};  ///< Only of an immediate one.
  std::vector<falx::test::level_zero::Command> recorded{};
  bool is_closed = false;
  int users = 0;
};

struct _ze_fence_handle_t {
  ze_command_queue_handle_t queue;
  int users = 0;
};

namespace falx::test::level_zero {
namespace {

std::deque<Command>::iterator next_command(Engine& engine) {
  constexpr std::ptrdiff_t horizon = 16;
  auto chosen = engine.commands.end();
  for (auto each = engine.commands.begin(); each != engine.commands.end(); ++each) {
    const std::ptrdiff_t position = each - engine.commands.begin();
    const bool needs_all_before = !each->run && each->waits.empty();
    if (position == horizon || (needs_all_before && position != 0)) break;
    if (std::ranges::all_of(each->waits, &_ze_event_handle_t::is_signalled)) chosen = each;
    if (!each->run) break;
  }
  return chosen;
}

void serve(const std::shared_ptr<Engine>& engine) {
  cl_command_queue queue =
      clCreateCommandQueueWithProperties(opencl().context, opencl().device, nullptr, nullptr);
  std::unique_lock lock{state().mutex};
  for (;;) {
    wait_until(
        [&] { return engine->is_destroyed || next_command(*engine) != engine->commands.end(); });
    if (engine->is_destroyed) break;
    const auto next = next_command(*engine);
    const Command command = std::move(*next);
    engine->commands.erase(next);
    engine->is_running = true;

    lock.unlock();
    const std::uint64_t start = ticks_now();
    if (command.run) {
      const auto window = device_memory::open();
      command.run(queue);
    }
    lock.lock();

    engine->is_running = false;
    for (int* users : command.used) --*users;
    if (command.signal) {
      constexpr std::uint64_t mask = (std::uint64_t{1} << stamp_bits) - 1;
      command.signal->stamps = {start & mask, ticks_now() & mask};
      command.signal->is_signalled = true;
      command.signal->is_awaited_by_a_signal = false;
    }
    state().changed.notify_all();
  }
  clReleaseCommandQueue(queue);
  engine->is_destroyed = false;
  state().changed.notify_all();
}

Place checked_place(ze_context_handle_t context, ze_device_handle_t device, std::uint32_t ordinal) {
  require(ordinal == compute_ordinal || ordinal == copy_ordinal, "a queue group exists");
  ++live(context).users;
  return {context, device, ordinal};
}

std::shared_ptr<Engine> start_engine() {
  auto engine = std::make_shared<Engine>();
  std::thread{serve, engine}.detach();
  return engine;
}

void stop(Engine& engine) {
  require(engine.is_idle(), "a list or a queue outlives its commands");
  engine.is_destroyed = true;
  state().changed.notify_all();
  wait_until([&] { return !engine.is_destroyed; });
}

void submit(Engine& engine, Command command) {
  for (int* users : command.used) ++*users;
  if (command.signal) {
    require(!command.signal->is_signalled && !command.signal->is_awaited_by_a_signal,
            "an event is reset before a command signals it");
    command.signal->is_awaited_by_a_signal = true;
  }
  engine.commands.push_back(std::move(command));
  state().changed.notify_all();
}

ze_result_t append(ze_command_list_handle_t list, Command command, ze_event_handle_t signal,
                   std::uint32_t count, ze_event_handle_t* waits) {
  require(!list->is_closed, "a list is open");
  const auto use = [&](ze_event_handle_t event) {
    const auto& pool = *live(event).pool;
    require(pool.context == list->place.context &&
                (pool.devices.empty() || std::ranges::contains(pool.devices, list->place.device) ||
                 std::ranges::contains(pool.devices, list->place.device->root())),
            "an event is for the list's context and device");
    command.used.push_back(&event->users);
  };
  command.signal = signal;
  command.waits.assign(waits, waits + count);
  if (signal) use(signal);
  std::ranges::for_each(command.waits, use);
  if (list->engine)
    submit(*list->engine, std::move(command));
  else
    list->recorded.push_back(std::move(command));
  return ZE_RESULT_SUCCESS;
}

void use_memory(Command& command, const Place& place, const void* memory, std::size_t bytes) {
  Allocation* allocation = find_allocation(memory);
  require(allocation || !device_memory::contains(memory), "device memory is live");
  if (!allocation) return;
  require(allocation == find_allocation(static_cast<const std::byte*>(memory) + bytes - 1),
          "a command stays within its allocation");
  require(allocation->type == ZE_MEMORY_TYPE_HOST ||
              (allocation->context == place.context &&
               allocation->device->root() == place.device->root()),
          "the list's device can reach the memory");
  command.used.push_back(&allocation->users);
}

ze_result_t append_copy(ze_command_list_handle_t list, void* to, const void* from,
                        std::size_t bytes, ze_event_handle_t signal, std::uint32_t count,
                        ze_event_handle_t* waits) {
  Command command{[=](cl_command_queue) { std::memcpy(to, from, bytes); }, {}};
  use_memory(command, live(list).place, to, bytes);
  use_memory(command, list->place, from, bytes);
  if (list->place.ordinal == copy_ordinal) ++state().counts["copies on the copy engine"];
  return append(list, std::move(command), signal, count, waits);
}

ze_result_t append_fill(ze_command_list_handle_t list, void* to, const void* pattern,
                        std::size_t pattern_bytes, std::size_t bytes, ze_event_handle_t signal,
                        std::uint32_t count, ze_event_handle_t* waits) {
  const std::size_t limit = live(list).place.ordinal == compute_ordinal ? largest_pattern : 1;
  require(std::has_single_bit(pattern_bytes) && pattern_bytes <= limit,
          "the engine has the pattern");
  require(find_allocation(to) != nullptr, "a fill is of the driver's memory");
  const auto* first = static_cast<const std::byte*>(pattern);
  const std::vector<std::byte> copy{first, first + pattern_bytes};
  Command command{[=](cl_command_queue) { write_pattern(to, copy, bytes); }, {}};
  use_memory(command, list->place, to, bytes);
  return append(list, std::move(command), signal, count, waits);
}

ze_result_t append_launch(ze_command_list_handle_t list, ze_kernel_handle_t kernel,
                          const ze_group_count_t* groups, ze_event_handle_t signal,
                          std::uint32_t count, ze_event_handle_t* waits) {
  const Place& place = live(list).place;
  const auto& module = *live(kernel).module;
  require(place.ordinal == compute_ordinal, "a kernel runs on an engine that computes");
  require(module.context == place.context &&
              (module.device == place.device || module.device == place.device->parent),
          "a kernel is for the list's context and device");
  return append(list, {record_launch(*kernel, *groups), {&kernel->users}}, signal, count, waits);
}

ze_result_t append_barrier(ze_command_list_handle_t list, ze_event_handle_t signal,
                           std::uint32_t count, ze_event_handle_t* waits) {
  return append(&live(list), {}, signal, count, waits);
}

ze_result_t create_immediate(ze_context_handle_t context, ze_device_handle_t device,
                             const ze_command_queue_desc_t* settings,
                             ze_command_list_handle_t* made) {
  return create(made, {checked_place(context, device, settings->ordinal), start_engine()});
}

ze_result_t create_list(ze_context_handle_t context, ze_device_handle_t device,
                        const ze_command_list_desc_t* settings, ze_command_list_handle_t* made) {
  return create(made, {checked_place(context, device, settings->commandQueueGroupOrdinal)});
}

ze_result_t close_list(ze_command_list_handle_t list) {
  live(list).is_closed = true;
  return ZE_RESULT_SUCCESS;
}

ze_result_t destroy_list(ze_command_list_handle_t list) {
  require(live(list).users == 0, "a list outlives its execution");
  if (list->engine) stop(*list->engine);
  --list->place.context->users;
  return destroy(list);
}

ze_result_t create_queue(ze_context_handle_t context, ze_device_handle_t device,
                         const ze_command_queue_desc_t* settings, ze_command_queue_handle_t* made) {
  return create(made, {checked_place(context, device, settings->ordinal), start_engine()});
}

ze_result_t destroy_queue(ze_command_queue_handle_t queue) {
  stop(*live(queue).engine);
  --queue->place.context->users;
  return destroy(queue);
}

ze_result_t execute(ze_command_queue_handle_t queue, std::uint32_t count,
                    ze_command_list_handle_t* lists, ze_fence_handle_t fence) {
  Command end;
  for (ze_command_list_handle_t list : std::span{lists, count}) {
    require(live(list).is_closed && list->place.ordinal == live(queue).place.ordinal &&
                list->place.context == queue->place.context,
            "a list that is executed is closed, and of the queue's group and context");
    for (const Command& command : list->recorded) submit(*queue->engine, command);
    end.used.push_back(&list->users);
  }
  if (fence) {
    require(live(fence).queue == queue, "a fence is its queue's");
    end.used.push_back(&fence->users);
  }
  submit(*queue->engine, std::move(end));
  return ZE_RESULT_SUCCESS;
}

ze_result_t create_fence(ze_command_queue_handle_t queue, const ze_fence_desc_t*,
                         ze_fence_handle_t* made) {
  return create(made, {&live(queue)});
}

ze_result_t wait_for_fence(ze_fence_handle_t fence, std::uint64_t timeout) {
  return wait_until([=] { return live(fence).users == 0; }, timeout);
}

ze_result_t destroy_fence(ze_fence_handle_t fence) {
  require(live(fence).users == 0, "a fence outlives its execution");
  live(fence->queue);
  return destroy(fence);
}

}  // namespace
}  // namespace falx::test::level_zero

using namespace falx::test::level_zero;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FALX_EXPORT ze_result_t zeGetCommandListProcAddrTable(ze_api_version_t,
                                                      ze_command_list_dditable_t* table) {
  table->pfnCreate = entry<"zeCommandListCreate", create_list>;
  table->pfnCreateImmediate = entry<"zeCommandListCreateImmediate", create_immediate>;
  table->pfnClose = exclusive<"zeCommandListClose", close_list>;
  table->pfnDestroy = exclusive<"zeCommandListDestroy", destroy_list>;
  table->pfnAppendBarrier = exclusive<"zeCommandListAppendBarrier", append_barrier>;
  table->pfnAppendMemoryCopy = exclusive<"zeCommandListAppendMemoryCopy", append_copy>;
  table->pfnAppendMemoryFill = exclusive<"zeCommandListAppendMemoryFill", append_fill>;
  table->pfnAppendLaunchKernel = exclusive<"zeCommandListAppendLaunchKernel", append_launch>;
  return ZE_RESULT_SUCCESS;
}

FALX_EXPORT ze_result_t zeGetCommandQueueProcAddrTable(ze_api_version_t,
                                                       ze_command_queue_dditable_t* table) {
  table->pfnCreate = entry<"zeCommandQueueCreate", create_queue>;
  table->pfnDestroy = entry<"zeCommandQueueDestroy", destroy_queue>;
  table->pfnExecuteCommandLists = entry<"zeCommandQueueExecuteCommandLists", execute>;
  return ZE_RESULT_SUCCESS;
}

FALX_EXPORT ze_result_t zeGetFenceProcAddrTable(ze_api_version_t, ze_fence_dditable_t* table) {
  table->pfnCreate = entry<"zeFenceCreate", create_fence>;
  table->pfnDestroy = entry<"zeFenceDestroy", destroy_fence>;
  table->pfnHostSynchronize = entry<"zeFenceHostSynchronize", wait_for_fence>;
  return ZE_RESULT_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
