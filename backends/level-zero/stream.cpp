#include "stream.hpp"

#include "kernel.hpp"

namespace falx::level_zero {

using common::Event;

Stream::Stream(Device& device, Queue queue, bool profiling)
    : QueueStream{device},
      device_{device},
      profiling_{profiling},
      ordinal_{device.engines().compute.value_or(0)},
      copy_ordinal_{queue ? std::nullopt : device.engines().copy},
      properties_{device.driver().read_properties()},
      queue_{queue ? std::move(queue) : make_immediate_list(device.driver(), ordinal_)} {}

template <typename Append>
Event Stream::enqueue(const Queue& engine, const char* action, Append append) {
  auto step = std::make_shared<Step>(device_.events(profiling_).take(), 0, newest_);
  if (profiling_) {
    std::uint64_t host_time = 0;
    check(api().zeDeviceGetGlobalTimestamps(device_.driver().id, &host_time, &step->queued_tick),
          "read the device's clock");
  }
  ze_event_handle_t earlier = newest_ ? newest_->event.get() : nullptr;
  const auto append_to = [&](ze_command_list_handle_t list) {
    check(append(list, step->event.get(), earlier ? 1 : 0, earlier ? &earlier : nullptr), action);
  };
  if (engine->immediate_list)
    append_to(engine->immediate_list);
  else
    step->list = execute(engine->queue, device_.driver(), ordinal_, append_to);
  newest_ = step;
  return step;
}

Event Stream::enqueue_copy(void* to, const void* from, std::size_t bytes) {
  // A copy engine is slow to start, and slower than the compute units within the device's memory.
  constexpr std::size_t worth_an_engine = std::size_t{64} << 10;
  const bool apart = copy_ordinal_ && bytes >= worth_an_engine &&
                     !(device_.is_device_memory(to) && device_.is_device_memory(from));
  if (apart && !copy_queue_) copy_queue_ = make_immediate_list(device_.driver(), *copy_ordinal_);
  return enqueue(apart ? copy_queue_ : queue_, "copy memory", [&](auto list, auto... events) {
    return api().zeCommandListAppendMemoryCopy(list, to, from, bytes, events...);
  });
}

Event Stream::enqueue_fill(void* to, std::span<const std::byte> pattern, std::size_t bytes) {
  const bool is_drivers = api().zeMemGetAddressRange(device_.driver().context->get(), to, nullptr,
                                                     nullptr) == ZE_RESULT_SUCCESS;
  if (!is_drivers || pattern.size() > device_.engines().largest_pattern) return nullptr;
  return enqueue(queue_, "fill memory", [&](auto list, auto... events) {
    return api().zeCommandListAppendMemoryFill(list, to, pattern.data(), pattern.size(), bytes,
                                               events...);
  });
}

Event Stream::enqueue_prepared(ze_kernel_handle_t kernel, const ze_group_count_t& groups) {
  return enqueue(queue_, "launch a kernel", [&](auto list, auto... events) {
    return api().zeCommandListAppendLaunchKernel(list, kernel, &groups, events...);
  });
}

Event Stream::enqueue_kernel(const backend::Launch& launch, const common::StagedAddresses& staged,
                             common::Lease&) {
  auto& own = static_cast<Kernel&>(launch.kernel);
  const common::LaunchPlan plan = own.plan(launch, staged);
  const std::lock_guard lock{own.arguments_mutex()};
  return enqueue_prepared(own.handle(), own.prepare(plan));
}

Event Stream::enqueue_nothing() {
  return enqueue(queue_, "add a barrier", api().zeCommandListAppendBarrier);
}

std::optional<int> Stream::outcome_of(const Event& event) {
  const ze_result_t result = api().zeEventQueryStatus(static_cast<Step*>(event.get())->event.get());
  if (result == ZE_RESULT_NOT_READY) return std::nullopt;
  // A driver that cannot say may still be running the command.
  if (result != ZE_RESULT_SUCCESS) wait_for(event);
  return result;
}

int Stream::wait_for(const Event& event) {
  const auto wait = [&] {
    return api().zeEventHostSynchronize(static_cast<Step*>(event.get())->event.get(), UINT64_MAX);
  };
  const ze_result_t result = wait();
  if (result != ZE_RESULT_SUCCESS) wait();  // What the command uses is about to be freed.
  return result;
}

void Stream::forget(const Event& event) {
  Step& step = *static_cast<Step*>(event.get());
  step.previous.reset();
  step.list.reset();
}

std::shared_ptr<void> Stream::native_event_of(backend::Ticket ticket) {
  const Event event = event_of(ticket);
  return event ? static_cast<Step*>(event.get())->event : nullptr;
}

/// An event's stamps may have few bits, and wrap around in minutes. They follow the moment of
/// queueing, which has more.
Stream::Stamps Stream::stamps_of(const Event& event) {
  const Step& step = *static_cast<Step*>(event.get());
  ze_kernel_timestamp_result_t stamps{};
  if (api().zeEventQueryKernelTimestamp(step.event.get(), &stamps) != ZE_RESULT_SUCCESS) return {};
  const std::uint32_t bits =
      std::min(properties_.kernelTimestampValidBits, properties_.timestampValidBits);
  const std::uint64_t mask = bits == 0 || bits >= 64 ? UINT64_MAX : (std::uint64_t{1} << bits) - 1;
  const std::uint64_t start =
      step.queued_tick + ((stamps.global.kernelStart - step.queued_tick) & mask);
  const std::uint64_t end = start + ((stamps.global.kernelEnd - stamps.global.kernelStart) & mask);
  const std::uint64_t tick = properties_.timerResolution;
  return {step.queued_tick * tick, start * tick, end * tick};
}

std::string Stream::describe_failure(int status) const {
  return describe(static_cast<ze_result_t>(status));
}

}  // namespace falx::level_zero
