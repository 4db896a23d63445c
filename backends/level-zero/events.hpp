#pragma once

#include "driver.hpp"

namespace falx::level_zero {

/// Events that are used again and again, since a driver makes them slowly. Any thread may call it.
class EventPool {
public:
  EventPool(const DriverDevice& device, bool has_timestamps)
      : device_{device}, has_timestamps_{has_timestamps} {}

  /// One that is not signalled. Its last owner gives it back, when no command refers to it.
  Shared<ze_event_handle_t> take();

private:
  ze_event_handle_t create();

  const DriverDevice& device_;
  const bool has_timestamps_;

  std::mutex mutex_;
  std::vector<ze_event_handle_t> unused_;
  ze_event_pool_handle_t newest_pool_ = nullptr;
  std::uint32_t next_index_ = 0;
};

}  // namespace falx::level_zero
