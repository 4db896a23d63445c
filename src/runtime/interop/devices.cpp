// The native side of platforms, devices, contexts and queues.
#include <falx/native.hpp>

#include "runtime/commands/queue.hpp"
#include "runtime/devices/discovery.hpp"
#include "runtime/error.hpp"
#include "runtime/interop/common.hpp"
#include "runtime/private.hpp"

namespace falx::native {
namespace {

using HandleOf = void* (backend::Interop::*)(const backend::Device&);

[[noreturn]] void fail_unknown(const char* what) {
  fail(sycl::errc::invalid, text("the driver's ", what, " is not one that Falx uses. Falx has ",
                                 list_devices(), "; falx-info tells what was left out and why."));
}

DeviceState& find_device(sycl::backend owner, HandleOf handle_of_device, void* handle,
                         const char* what) {
  std::vector<DeviceState*> devices = all_devices();
  for (std::size_t next = 0; next < devices.size(); ++next) {
    DeviceState& device = *devices[next];
    if (device.platform().kind != owner) continue;
    if ((device.driver().interop()->*handle_of_device)(device.driver()) == handle) return device;
    for (DeviceState& part : device.sub_devices()) devices.push_back(&part);
  }
  fail_unknown(what);
}

backend::Interop& any_interop(sycl::backend owner) {
  for (const DeviceState* device : all_devices()) {
    if (device->platform().kind == owner) return *device->driver().interop();
  }
  fail_unknown("context");
}

}  // namespace

void* get(sycl::backend wanted, const sycl::platform& object) {
  const DeviceState& device = state_of(object).devices.front();
  return interop_of(wanted, device, "get_native").platform_of(device.driver());
}

void* get(sycl::backend wanted, const sycl::device& object) {
  backend::Interop& interop = interop_of(wanted, state_of(object), "get_native");
  return hand_out(interop, NativeKind::device, interop.device_of(state_of(object).driver()));
}

void* get(sycl::backend wanted, const sycl::context& object) {
  backend::Interop& interop = interop_of(wanted, *state_of(object).devices.front(), "get_native");
  return hand_out(interop, NativeKind::context, handle_of(state_of(object)));
}

void* get(sycl::backend wanted, const sycl::queue& object) {
  Lane& lane = *state_of(object).lane;
  backend::Interop& interop = interop_of(wanted, lane.device(), "get_native");
  return hand_out(interop, NativeKind::queue, interop.queue_of(lane.share_stream()));
}

sycl::platform make_platform(sycl::backend owner, void* handle) {
  return Private::make<sycl::platform>(
      find_device(owner, &backend::Interop::platform_of, handle, "platform").platform());
}

sycl::device make_device(sycl::backend owner, void* handle) {
  return Private::make<sycl::device>(
      find_device(owner, &backend::Interop::device_of, handle, "device"));
}

sycl::context make_context(sycl::backend owner, const Given& given,
                           const sycl::async_handler& handler) {
  backend::Interop& interop = any_interop(owner);
  std::vector<sycl::device> devices(given.devices, given.devices + given.device_count);
  for (void* device : interop.devices_in(given.handle))
    devices.push_back(make_device(owner, device));
  sycl::context context(devices, handler);
  interop_of(owner, *state_of(context).devices.front(), "make_context");
  state_of(context).adopted =
      interop.adopt(NativeKind::context, given.handle, given.handle, given.is_transferred);
  return context;
}

sycl::queue make_queue(sycl::backend owner, const Given& given, const sycl::context& context,
                       const sycl::async_handler& handler) {
  backend::Interop& interop =
      interop_for(owner, NativeKind::queue, given.handle, context, "make_queue");
  const backend::QueueFacts facts = interop.describe_queue(given.handle);
  DeviceState& member =
      state_of(given.devices != nullptr ? *given.devices : make_device(owner, facts.device));
  state_of(context).check_contains(member);
  DeviceState& device = state_of(context).working_device(member);

  constexpr sycl::property::queue::in_order ordered{};
  constexpr sycl::property::queue::enable_profiling profiled{};
  const sycl::property_list lists[2][2] = {{{}, {profiled}}, {{ordered}, {ordered, profiled}}};
  const sycl::property_list& properties =
      given.properties != nullptr ? *given.properties : lists[facts.in_order][facts.profiling];
  auto stream = interop.stream_on(adopt(owner, NativeKind::queue, given, context, "make_queue"),
                                  device.driver(),
                                  properties.has_property<std::decay_t<decltype(profiled)>>());
  auto lane = Lane::create(Private::state(context), device, handler, properties, std::move(stream));
  return Private::make<sycl::queue>(std::make_shared<QueueState>(std::move(lane)));
}

sycl::context make_context(sycl::backend owner, void* handle, const sycl::async_handler& handler) {
  return make_context(owner, Given{handle}, handler);
}

sycl::queue make_queue(sycl::backend owner, void* handle, const sycl::context& context,
                       const sycl::async_handler& handler) {
  return make_queue(owner, Given{handle}, context, handler);
}

}  // namespace falx::native
