// The native side of events.
#include <falx/native.hpp>

#include "runtime/devices/discovery.hpp"
#include "runtime/interop/common.hpp"
#include "runtime/private.hpp"
#include "runtime/scheduling/lane.hpp"
#include "runtime/scheduling/workers.hpp"

namespace falx::native {
namespace {

/// For a command that the driver does not have, or no longer has.
Native stand_in_for(const Completion& end, backend::Interop& interop, const DeviceState& device) {
  Native event = interop.create_event(device.driver());
  if (!interop.has_open_events()) end.wait();
  if (end.is_complete()) {
    interop.complete(event.get());
    return event;
  }
  auto job = std::make_unique<HostJob>([&interop, event] { interop.complete(event.get()); });
  std::make_shared<Task>(Task::Kind::host, nullptr, std::move(job), std::vector{end})->start();
  return event;
}

sycl::event event_from(backend::Interop& interop, DeviceState& device, std::vector<Native> events) {
  const auto task = std::make_shared<Task>(Task::Kind::marker, nullptr, nullptr);
  task->adopted = std::make_unique<Task::Adopted>(device, std::move(events));
  // The last event's end completes the task. That starts other commands, which must not happen on
  // a thread of the driver.
  const std::shared_ptr<void> token(
      nullptr, [task](void*) { workers::run_host_job([task] { Task::resume({task}); }); });
  for (const Native& event : task->adopted->events) interop.hold_until(event.get(), token);
  return Private::make<sycl::event>(task->completion());
}

}  // namespace

Handles get(sycl::backend wanted, const sycl::event& object) {
  const Completion& end = Private::state(object);
  if (end.task && end.task->adopted) {
    backend::Interop& interop = interop_of(wanted, end.task->adopted->device, "get_native");
    Handles handles;
    for (const Native& event : end.task->adopted->events) {
      handles.push_back(hand_out(interop, NativeKind::event, event.get()));
    }
    return handles;
  }

  Lane* lane = end.submitted_to();
  const DeviceState& device = lane != nullptr ? lane->device() : default_device();
  backend::Interop& interop = interop_of(wanted, device, "get_native");
  workers::wait_for_compilations();  // The command may be about to reach the stream.
  const backend::Ticket ticket = end.task ? end.task->ticket(end.ticket) : end.ticket;
  Native event = lane != nullptr ? interop.event_of(lane->stream(), ticket) : nullptr;
  if (!event) event = stand_in_for(end, interop, device);
  void* handle = event.get();
  if (interop.retain(NativeKind::event, handle)) return {handle};
  if (lane != nullptr) {
    lane->keep(std::move(event));
    return {handle};
  }
  static auto* of_no_queue = new std::list<Native>;
  static constinit std::mutex mutex;
  const std::lock_guard lock(mutex);
  of_no_queue->push_back(std::move(event));
  return {handle};
}

sycl::event make_event(sycl::backend owner, const Handles& handles, const sycl::context& context) {
  DeviceState& device = *state_of(context).devices.front();
  backend::Interop& interop = interop_of(owner, device, "make_event");
  std::vector<Native> events;
  for (void* handle : handles)
    events.push_back(interop.adopt(NativeKind::event, handle, nullptr, false));
  return event_from(interop, device, std::move(events));
}

sycl::event make_event(sycl::backend owner, const Given& given, const sycl::context& context) {
  Native event = adopt(owner, NativeKind::event, given, context, "make_event");
  DeviceState& device = *state_of(context).devices.front();
  return event_from(*device.driver().interop(), device, {std::move(event)});
}

}  // namespace falx::native
