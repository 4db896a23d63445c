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
Native stand_in_for(const Completion& end, backend::Interop& interop, void* context) {
  Native event = interop.create_event(context);
  if (end.is_complete()) {
    interop.complete(event.get());
    return event;
  }
  auto job = std::make_unique<HostJob>([&interop, event] { interop.complete(event.get()); });
  std::make_shared<Task>(Task::Kind::host, nullptr, std::move(job), std::vector{end})->start();
  return event;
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

  const Lane* lane = end.submitted_to();
  const DeviceState& device = lane != nullptr ? lane->device() : default_device();
  backend::Interop& interop = interop_of(wanted, device, "get_native");
  const backend::Ticket ticket = end.task ? end.task->ticket() : end.ticket;
  Native event = lane != nullptr ? interop.event_of(lane->stream(), ticket) : nullptr;
  if (!event) event = stand_in_for(end, interop, interop.context_of(device.driver()));
  return {hand_out(interop, NativeKind::event, event.get())};
}

sycl::event make_event(sycl::backend owner, const Handles& handles, const sycl::context& context) {
  DeviceState& device = *state_of(context).devices.front();
  backend::Interop& interop = interop_of(owner, device, "make_event");
  Task::Adopted adopted{device, {}};
  for (void* handle : handles) adopted.events.push_back(interop.share(NativeKind::event, handle));

  const auto task = std::make_shared<Task>(Task::Kind::marker, nullptr, nullptr);
  task->adopted = std::make_unique<Task::Adopted>(std::move(adopted));
  // The last event's end completes the task. That starts other commands, which must not happen on
  // a thread of the driver.
  const std::shared_ptr<void> token(
      nullptr, [task](void*) { workers::run_host_job([task] { Task::resume({task}); }); });
  for (void* handle : handles) interop.hold_until(handle, token);
  return Private::make<sycl::event>(task->completion());
}

}  // namespace falx::native
