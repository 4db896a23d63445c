#include "interop.hpp"

#include "stream.hpp"

namespace falx::opencl {
namespace {

using backend::NativeKind;

/// Calls `action` with the object in its own type.
template <typename Action>
auto with_type(NativeKind kind, void* object, Action action) {
  switch (kind) {
    case NativeKind::device: return action(static_cast<cl_device_id>(object));
    case NativeKind::context: return action(static_cast<cl_context>(object));
    case NativeKind::queue: return action(static_cast<cl_command_queue>(object));
    case NativeKind::event: return action(static_cast<cl_event>(object));
    case NativeKind::memory: return action(static_cast<cl_mem>(object));
    case NativeKind::kernel: return action(static_cast<cl_kernel>(object));
    case NativeKind::program: break;
  }
  return action(static_cast<cl_program>(object));
}

/// As `query`, but it throws if the object is not valid.
template <typename T, typename Object>
T ask(cl_int (*function)(Object, cl_uint, std::size_t, void*, std::size_t*), void* object,
      cl_uint name) {
  T value{};
  check_users(function(static_cast<Object>(object), name, sizeof value, static_cast<void*>(&value),
                       nullptr));
  return value;
}

const DriverDevice& driver_of(const backend::Device& device) {
  return static_cast<const Device&>(device).driver();
}

}  // namespace

bool Interop::retain(NativeKind kind, void* object) {
  check_users(with_type(kind, object, [](auto handle) { return opencl::retain(handle); }));
  return true;
}

backend::Native Interop::adopt(NativeKind kind, void* object, void*, bool) {
  return with_type(kind, object, [](auto handle) -> Native { return shared(handle); });
}

void* Interop::platform_of(const backend::Device& device) { return driver_of(device).platform; }
void* Interop::device_of(const backend::Device& device) { return driver_of(device).id; }
void* Interop::context_of(const backend::Device& device) {
  return driver_of(device).context->get();
}

void* Interop::queue_of(const backend::Stream& stream) {
  return static_cast<const Stream&>(stream).queue();
}

backend::Native Interop::lend_queue(const backend::Stream& stream) {
  return shared(static_cast<const Stream&>(stream).queue());
}

void* Interop::context_of(NativeKind kind, void* object) {
  switch (kind) {
    case NativeKind::queue:
      return ask<void*>(api().clGetCommandQueueInfo, object, CL_QUEUE_CONTEXT);
    case NativeKind::event: return ask<void*>(api().clGetEventInfo, object, CL_EVENT_CONTEXT);
    case NativeKind::memory: return ask<void*>(api().clGetMemObjectInfo, object, CL_MEM_CONTEXT);
    case NativeKind::kernel: return ask<void*>(api().clGetKernelInfo, object, CL_KERNEL_CONTEXT);
    case NativeKind::program: return ask<void*>(api().clGetProgramInfo, object, CL_PROGRAM_CONTEXT);
    case NativeKind::context: return object;
    case NativeKind::device: break;
  }
  return nullptr;
}

std::vector<void*> Interop::devices_in(void* context) {
  std::vector<void*> devices(ask<cl_uint>(api().clGetContextInfo, context, CL_CONTEXT_NUM_DEVICES));
  check_users(api().clGetContextInfo(static_cast<cl_context>(context), CL_CONTEXT_DEVICES,
                                     devices.size() * sizeof(void*),
                                     static_cast<void*>(devices.data()), nullptr));
  return devices;
}

std::unique_ptr<backend::Device> Interop::device_in(Native context, const backend::Device& device) {
  DriverDevice twin = driver_of(device);
  twin.context = std::make_shared<SharedContext>(static_cast<cl_context>(context.get()));
  return std::make_unique<Device>(twin, std::get<0>(choose_memory_model(twin)));
}

backend::QueueFacts Interop::describe_queue(void* queue) {
  const auto properties = ask<cl_bitfield>(api().clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES);
  return {.device = ask<void*>(api().clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE),
          .in_order = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0,
          .profiling = (properties & CL_QUEUE_PROFILING_ENABLE) != 0};
}

std::unique_ptr<backend::Stream> Interop::stream_on(Native queue, backend::Device& device, bool) {
  return std::make_unique<Stream>(static_cast<Device&>(device),
                                  shared(static_cast<cl_command_queue>(queue.get())),
                                  describe_queue(queue.get()).in_order);
}

void Interop::finish(void* queue, const backend::Device&) {
  check(api().clFinish(static_cast<cl_command_queue>(queue)), "finish the commands of a queue");
}

backend::Native Interop::event_of(backend::Stream& stream, backend::Ticket ticket) {
  return static_cast<Stream&>(stream).event_of(ticket);
}

backend::Native Interop::create_event(const backend::Device& device) {
  cl_int status = CL_SUCCESS;
  Owned<cl_event> event{api().clCreateUserEvent(driver_of(device).context->get(), &status)};
  check(status, "create an event");
  return event;
}

void Interop::complete(void* event) {
  check(api().clSetUserEventStatus(static_cast<cl_event>(event), CL_COMPLETE), "complete an event");
}

void Interop::hold_until(void* event, std::shared_ptr<void> token) {
  // A command need not start until its queue is flushed.
  if (auto* queue = ask<void*>(api().clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE)) {
    api().clFlush(static_cast<cl_command_queue>(queue));
  }
  auto* held = new std::shared_ptr<void>{std::move(token)};
  const auto release = [](cl_event, cl_int, void* data) {
    delete static_cast<std::shared_ptr<void>*>(data);
  };
  const cl_int status =
      api().clSetEventCallback(static_cast<cl_event>(event), CL_COMPLETE, release, held);
  if (status != CL_SUCCESS) delete held;
  check(status, "watch an event");
}

}  // namespace falx::opencl
