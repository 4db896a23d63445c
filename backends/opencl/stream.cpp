#include "stream.hpp"

#include "kernel.hpp"

namespace falx::opencl {
namespace {

using common::Event;

cl_event handle_of(const Event& event) { return static_cast<cl_event>(event.get()); }

std::optional<cl_int> status_of(const Event& event) {
  cl_int status = 0;
  const cl_int asked = api().clGetEventInfo(handle_of(event), CL_EVENT_COMMAND_EXECUTION_STATUS,
                                            sizeof status, &status, nullptr);
  return asked == CL_SUCCESS ? std::optional{status} : std::nullopt;
}

}  // namespace

Stream::Stream(Device& device, bool profiling) : QueueStream{device}, device_{device} {
  const cl_queue_properties profiled[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  cl_int status = CL_SUCCESS;
  queue_.reset(api().clCreateCommandQueueWithProperties(
      device.driver().context->get(), device.driver().id, profiling ? profiled : nullptr, &status));
  check(status, "create a queue");
}

Stream::Stream(Device& device, Owned<cl_command_queue> queue, bool in_order)
    : QueueStream{device}, device_{device}, queue_{std::move(queue)}, in_order_{in_order} {}

Event Stream::keep_order(Owned<cl_event> event) {
  // Without the barrier, waiting is the only way left.
  if (!in_order_ && api().clEnqueueBarrierWithWaitList(queue(), 0, nullptr, nullptr) != CL_SUCCESS)
    api().clFinish(queue());
  return event;
}

Event Stream::enqueue_copy(void* to, const void* from, std::size_t bytes) {
  cl_event event = nullptr;
  check(device_.memory().copy(queue(), to, from, bytes, &event), "copy memory");
  return keep_order(Owned<cl_event>{event});
}

Event Stream::enqueue_fill(void* to, std::span<const std::byte> pattern, std::size_t bytes) {
  if (pattern.size() > largest_type) return nullptr;
  // Intel's CPU runtime fills ten times more slowly than it copies.
  constexpr std::size_t worth_many_copies = 1 << 20;
  if (bytes >= worth_many_copies && device_.info().type == backend::DeviceType::cpu) return nullptr;
  cl_event event = nullptr;
  const auto status = device_.memory().fill(queue(), to, pattern, bytes, &event);
  if (!status) return nullptr;
  check(*status, "fill memory");
  return keep_order(Owned<cl_event>{event});
}

Event Stream::enqueue_kernel(const backend::Launch& launch, const common::StagedAddresses& staged,
                             common::Lease& lease) {
  auto& kernel = static_cast<Kernel&>(launch.kernel);
  return keep_order(kernel.enqueue(queue(), kernel.plan(launch, staged), lease));
}

Event Stream::enqueue_nothing() {
  cl_event event = nullptr;
  check(api().clEnqueueMarkerWithWaitList(queue(), 0, nullptr, &event), "enqueue a marker");
  return keep_order(Owned<cl_event>{event});
}

std::optional<int> Stream::outcome_of(const Event& event) {
  const std::optional<cl_int> status = status_of(event);
  // A driver that cannot say may still be running the command.
  if (!status) return wait_for(event);
  return *status > CL_COMPLETE ? std::nullopt : status;
}

int Stream::wait_for(const Event& event) {
  cl_event handle = handle_of(event);
  const cl_int status = api().clWaitForEvents(1, &handle);
  if (status == CL_SUCCESS) return 0;
  // What the command uses is about to be freed.
  api().clFinish(queue());
  const cl_int own = status_of(event).value_or(status);
  return own <= CL_COMPLETE ? own : status;
}

Stream::Stamps Stream::stamps_of(const Event& event) {
  const auto stamp = [&](cl_profiling_info moment) {
    cl_ulong time = 0;
    api().clGetEventProfilingInfo(handle_of(event), moment, sizeof time, &time, nullptr);
    return time;
  };
  return {stamp(CL_PROFILING_COMMAND_QUEUED), stamp(CL_PROFILING_COMMAND_START),
          stamp(CL_PROFILING_COMMAND_END)};
}

}  // namespace falx::opencl
