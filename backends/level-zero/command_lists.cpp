#include "command_lists.hpp"

namespace falx::level_zero {

Queue make_immediate_list(const DriverDevice& device, std::uint32_t ordinal) {
  auto settings = structure<ze_command_queue_desc_t>(ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
  settings.ordinal = ordinal;
  settings.mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS;
  ze_command_list_handle_t list = nullptr;
  check(api().zeCommandListCreateImmediate(device.context->get(), device.id, &settings, &list),
        "create a command list");
  return wrap_queue({.immediate_list = list}, true);
}

Queue wrap_queue(native::LevelZeroQueue queue, bool is_owned) {
  return {new native::LevelZeroQueue{queue}, [is_owned](const native::LevelZeroQueue* either) {
            if (is_owned && either->queue) api().zeCommandQueueDestroy(either->queue);
            if (is_owned && either->immediate_list)
              api().zeCommandListDestroy(either->immediate_list);
            delete either;
          }};
}

std::shared_ptr<void> execute(ze_command_queue_handle_t queue, const DriverDevice& device,
                              std::uint32_t ordinal,
                              const std::function<void(ze_command_list_handle_t)>& append) {
  auto list_settings = structure<ze_command_list_desc_t>(ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC);
  list_settings.commandQueueGroupOrdinal = ordinal;
  ze_command_list_handle_t list = nullptr;
  check(api().zeCommandListCreate(device.context->get(), device.id, &list_settings, &list),
        "create a command list");
  const Shared<ze_command_list_handle_t> list_owner{list, api().zeCommandListDestroy};
  append(list);
  check(api().zeCommandListClose(list), "close a command list");

  const auto fence_settings = structure<ze_fence_desc_t>(ZE_STRUCTURE_TYPE_FENCE_DESC);
  ze_fence_handle_t fence = nullptr;
  check(api().zeFenceCreate(queue, &fence_settings, &fence), "create a fence");
  const Shared<ze_fence_handle_t> fence_owner{fence, api().zeFenceDestroy};
  check(api().zeCommandQueueExecuteCommandLists(queue, 1, &list, fence), "execute a command list");
  // The list is in use for a moment after its last event, and only the fence tells how long.
  return {fence, [list_owner, fence_owner](ze_fence_handle_t executed) {
            api().zeFenceHostSynchronize(executed, UINT64_MAX);
          }};
}

}  // namespace falx::level_zero
