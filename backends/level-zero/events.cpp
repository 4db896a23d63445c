#include "events.hpp"

namespace falx::level_zero {

Shared<ze_event_handle_t> EventPool::take() {
  std::unique_lock lock{mutex_};
  if (unused_.empty()) unused_.push_back(create());
  check(api().zeEventHostReset(unused_.back()), "reset an event");
  ze_event_handle_t event = unused_.back();
  unused_.pop_back();
  lock.unlock();
  return {event, [this](ze_event_handle_t used) {
            const std::lock_guard again{mutex_};
            unused_.push_back(used);
          }};
}

ze_event_handle_t EventPool::create() {
  constexpr std::uint32_t events_in_pool = 256;
  if (!newest_pool_ || next_index_ == events_in_pool) {
    auto settings = structure<ze_event_pool_desc_t>(ZE_STRUCTURE_TYPE_EVENT_POOL_DESC);
    settings.flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE;
    if (has_timestamps_) settings.flags |= ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP;
    settings.count = events_in_pool;
    ze_device_handle_t device = device_.id;
    ze_event_pool_handle_t pool = nullptr;
    check(api().zeEventPoolCreate(device_.context->get(), &settings, 1, &device, &pool),
          "create a pool of events");
    newest_pool_ = pool;
    next_index_ = 0;
  }
  // The host, or another engine, may read what the command wrote.
  auto settings = structure<ze_event_desc_t>(ZE_STRUCTURE_TYPE_EVENT_DESC);
  settings.index = next_index_;
  settings.signal = settings.wait = ZE_EVENT_SCOPE_FLAG_HOST;
  ze_event_handle_t event = nullptr;
  check(api().zeEventCreate(newest_pool_, &settings, &event), "create an event");
  ++next_index_;
  return event;
}

}  // namespace falx::level_zero
