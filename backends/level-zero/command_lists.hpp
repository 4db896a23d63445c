// The two ways to a device's engine: an immediate command list, or the user's command queue.
#pragma once

#include "driver.hpp"

#include <falx/level_zero_queue.hpp>

#include <functional>

namespace falx::level_zero {

using Queue = std::shared_ptr<native::LevelZeroQueue>;

Queue make_immediate_list(const DriverDevice& device, std::uint32_t ordinal);
/// If `is_owned`, the last owner destroys the driver's object.
Queue wrap_queue(native::LevelZeroQueue queue, bool is_owned);

/// Runs on a command queue what `append` adds to a new list. The result must be kept until that is
/// over.
std::shared_ptr<void> execute(ze_command_queue_handle_t queue, const DriverDevice& device,
                              std::uint32_t ordinal,
                              const std::function<void(ze_command_list_handle_t)>& append);

}  // namespace falx::level_zero
