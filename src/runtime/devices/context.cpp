#include "runtime/devices/context.hpp"

#include "runtime/backend_interop.hpp"
#include "runtime/devices/device.hpp"
#include "runtime/error.hpp"
#include "runtime/private.hpp"

#include <algorithm>
#include <map>

void falx::ContextState::check_contains(const DeviceState& device) const {
  for (const DeviceState* whole = &device; whole != nullptr; whole = whole->parent()) {
    if (std::ranges::contains(devices, whole)) return;
  }
  fail(sycl::errc::invalid, text("the context does not contain '", device.info().name,
                                 "'. Use a context that was made with that device."));
}

falx::DeviceState& falx::ContextState::working_device(DeviceState& member) const {
  if (!adopted) return member;
  // Loaded kernels and buffers refer to a twin, so like every device it is never destroyed.
  struct Twins {
    std::mutex mutex;
    std::map<std::pair<void*, DeviceState*>, DeviceState> by_context;
  };
  static auto* twins = new Twins;

  backend::Interop& interop = *member.driver().interop();
  if (interop.context_of(member.driver()) == adopted.get()) return member;
  const std::lock_guard lock(twins->mutex);
  const std::pair key(adopted.get(), &member);
  auto twin = twins->by_context.find(key);
  if (twin == twins->by_context.end()) {
    twin = twins->by_context.try_emplace(twin, key, member,
                                         interop.device_in(adopted, member.driver()));
  }
  return twin->second;
}

falx::DeviceVariables& falx::ContextState::variables_on(const DeviceState& device) {
  const std::lock_guard lock(mutex_);
  return variables_.try_emplace(&device, device).first->second;
}

namespace sycl {

context::context(const property_list& propList) : context(device(), propList) {}
context::context(async_handler asyncHandler, const property_list& propList)
    : context(device(), std::move(asyncHandler), propList) {}
context::context(const device& dev, const property_list& propList)
    : context(dev, async_handler(), propList) {}
context::context(const device& dev, async_handler asyncHandler, const property_list& propList)
    : context(std::vector{dev}, std::move(asyncHandler), propList) {}
context::context(const platform& plt, const property_list& propList)
    : context(plt.get_devices(), propList) {}
context::context(const platform& plt, async_handler asyncHandler, const property_list& propList)
    : context(plt.get_devices(), std::move(asyncHandler), propList) {}
context::context(const std::vector<device>& deviceList, const property_list& propList)
    : context(deviceList, async_handler(), propList) {}

context::context(const std::vector<device>& deviceList, async_handler asyncHandler,
                 const property_list& propList)
    : Handle(std::make_shared<falx::ContextState>()) {
  if (deviceList.empty()) falx::fail(errc::invalid, "a context needs at least one device.");
  for (const device& member : deviceList) {
    if (member.get_platform() != deviceList.front().get_platform()) {
      falx::fail(errc::invalid,
                 falx::text("'", deviceList.front().get_info<info::device::name>(), "' and '",
                            member.get_info<info::device::name>(),
                            "' are on different platforms. Make a context for each platform."));
    }
    falx::DeviceState* state = &falx::state_of(member);
    if (!std::ranges::contains(state_->devices, state)) state_->devices.push_back(state);
  }
  state_->handler = std::move(asyncHandler);
  state_->properties = propList;
}

backend context::get_backend() const noexcept { return state_->devices.front()->platform().kind; }

platform context::get_platform() const {
  return falx::Private::make<platform>(state_->devices.front()->platform());
}

std::vector<device> context::get_devices() const {
  std::vector<device> devices;
  devices.reserve(state_->devices.size());
  for (auto* state : state_->devices) devices.push_back(falx::Private::make<device>(*state));
  return devices;
}

property_list context::properties() const { return state_->properties; }

}  // namespace sycl
