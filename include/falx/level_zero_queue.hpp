#pragma once

struct _ze_command_list_handle_t;
struct _ze_command_queue_handle_t;

namespace falx::native {

/// The untyped handle of a Level Zero queue points to this. One of the two is null.
struct LevelZeroQueue {
  _ze_command_list_handle_t* immediate_list = nullptr;
  _ze_command_queue_handle_t* queue = nullptr;
};

}  // namespace falx::native
