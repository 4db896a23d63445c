#include "state.hpp"

namespace falx::test::level_zero {
namespace {

ze_result_t create_pool(ze_context_handle_t context, const ze_event_pool_desc_t* settings,
                        std::uint32_t count, ze_device_handle_t* devices,
                        ze_event_pool_handle_t* made) {
  ++live(context).users;
  return create(made, {context, *settings, {devices, devices + count}});
}

ze_result_t destroy_pool(ze_event_pool_handle_t pool) {
  require(live(pool).taken.empty(), "a pool outlives its events");
  --pool->context->users;
  return destroy(pool);
}

ze_result_t create_event(ze_event_pool_handle_t pool, const ze_event_desc_t* settings,
                         ze_event_handle_t* made) {
  require(settings->index < live(pool).settings.count && pool->taken.insert(settings->index).second,
          "an event has a free place in its pool");
  return create(made, {pool, *settings});
}

ze_result_t destroy_event(ze_event_handle_t event) {
  require(live(event).users == 0, "no command refers to an event that is destroyed");
  event->pool->taken.erase(event->settings.index);
  return destroy(event);
}

_ze_event_handle_t& on_host(ze_event_handle_t event) {
  require((live(event).pool->settings.flags & ZE_EVENT_POOL_FLAG_HOST_VISIBLE) != 0,
          "the host uses only events that it can see");
  return *event;
}

ze_result_t reset(ze_event_handle_t event) {
  require(on_host(event).users == 0, "no command refers to an event that is reset");
  event->is_signalled = false;
  return ZE_RESULT_SUCCESS;
}

ze_result_t set_signalled(ze_event_handle_t event) {
  on_host(event).is_signalled = true;
  state().changed.notify_all();
  return ZE_RESULT_SUCCESS;
}

ze_result_t synchronize(ze_event_handle_t event, std::uint64_t timeout) {
  require(
      !on_host(event).is_awaited_by_a_signal || event->settings.signal == ZE_EVENT_SCOPE_FLAG_HOST,
      "an event that the host waits for makes the device's writes visible to it");
  return wait_until([=] { return live(event).is_signalled; }, timeout);
}

ze_result_t query(ze_event_handle_t event) { return synchronize(event, 0); }

ze_result_t read_stamps(ze_event_handle_t event, ze_kernel_timestamp_result_t* stamps) {
  require((live(event).pool->settings.flags & ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP) != 0,
          "only a pool with timestamps gives them");
  if (!event->is_signalled) return ZE_RESULT_NOT_READY;
  *stamps = {event->stamps, event->stamps};
  return ZE_RESULT_SUCCESS;
}

}  // namespace
}  // namespace falx::test::level_zero

using namespace falx::test::level_zero;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FALX_EXPORT ze_result_t zeGetEventPoolProcAddrTable(ze_api_version_t,
                                                    ze_event_pool_dditable_t* table) {
  table->pfnCreate = entry<"zeEventPoolCreate", create_pool>;
  table->pfnDestroy = entry<"zeEventPoolDestroy", destroy_pool>;
  return ZE_RESULT_SUCCESS;
}

FALX_EXPORT ze_result_t zeGetEventProcAddrTable(ze_api_version_t, ze_event_dditable_t* table) {
  table->pfnCreate = exclusive<"zeEventCreate", create_event>;
  table->pfnDestroy = entry<"zeEventDestroy", destroy_event>;
  table->pfnHostReset = entry<"zeEventHostReset", reset>;
  table->pfnHostSignal = entry<"zeEventHostSignal", set_signalled>;
  table->pfnHostSynchronize = entry<"zeEventHostSynchronize", synchronize>;
  table->pfnQueryStatus = entry<"zeEventQueryStatus", query>;
  table->pfnQueryKernelTimestamp = entry<"zeEventQueryKernelTimestamp", read_stamps>;
  return ZE_RESULT_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
