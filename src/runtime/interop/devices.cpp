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
  for (DeviceState* device : all_devices()) {
    if (device->platform().kind != owner) continue;
    const backend::Device& driver = device->driver();
    if ((driver.interop()->*handle_of_device)(driver) == handle) return *device;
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
  const Lane& lane = *state_of(object).lane;
  backend::Interop& interop = interop_of(wanted, lane.device(), "get_native");
  return hand_out(interop, NativeKind::queue, interop.queue_of(lane.stream()));
}

sycl::platform make_platform(sycl::backend owner, void* handle) {
  return Private::make<sycl::platform>(
      find_device(owner, &backend::Interop::platform_of, handle, "platform").platform());
}

sycl::device make_device(sycl::backend owner, void* handle) {
  return Private::make<sycl::device>(
      find_device(owner, &backend::Interop::device_of, handle, "device"));
}

sycl::context make_context(sycl::backend owner, void* handle, const sycl::async_handler& handler) {
  backend::Interop& interop = any_interop(owner);
  std::vector<sycl::device> devices;
  for (void* device : interop.devices_in(handle)) devices.push_back(make_device(owner, device));
  sycl::context context(devices, handler);
  state_of(context).adopted = interop.share(NativeKind::context, handle);
  return context;
}

sycl::queue make_queue(sycl::backend owner, void* handle, const sycl::context& context,
                       const sycl::async_handler& handler) {
  backend::Interop& interop = interop_for(owner, NativeKind::queue, handle, context, "make_queue");
  const backend::QueueFacts facts = interop.describe_queue(handle);
  DeviceState& member = state_of(make_device(owner, facts.device));
  state_of(context).check_contains(member);
  DeviceState& device = state_of(context).working_device(member);

  constexpr sycl::property::queue::in_order ordered{};
  constexpr sycl::property::queue::enable_profiling profiled{};
  const sycl::property_list properties[2][2] = {{{}, {profiled}}, {{ordered}, {ordered, profiled}}};
  auto lane = Lane::create(Private::state(context), device, handler,
                           properties[facts.in_order][facts.profiling],
                           interop.stream_on(handle, device.driver()));
  return Private::make<sycl::queue>(std::make_shared<QueueState>(std::move(lane)));
}

}  // namespace falx::native
