#pragma once

#include "api.hpp"

#include <mutex>
#include <optional>

namespace falx::level_zero {

/// The context that the devices of one driver share. It is made when first needed.
class Context {
public:
  explicit Context(ze_driver_handle_t driver) : driver_{driver} {}
  explicit Context(std::shared_ptr<void> adopted) : handle_{std::move(adopted)} {}

  ze_context_handle_t get() {
    const std::lock_guard lock{mutex_};
    if (!handle_) {
      const auto settings = structure<ze_context_desc_t>(ZE_STRUCTURE_TYPE_CONTEXT_DESC);
      ze_context_handle_t made = nullptr;
      check(api().zeContextCreate(driver_, &settings, &made), "create a context");
      handle_ = Shared<ze_context_handle_t>{made, api().zeContextDestroy};
    }
    return static_cast<ze_context_handle_t>(handle_.get());
  }

private:
  ze_driver_handle_t driver_ = nullptr;
  std::mutex mutex_;
  std::shared_ptr<void> handle_;
};

/// The queue groups that Falx uses, by their ordinals.
struct Engines {
  std::optional<std::uint32_t> compute;
  std::optional<std::uint32_t> copy;  ///< One that only copies, beside the kernels.
  std::size_t largest_pattern = 0;    ///< Of a fill on the first.
};

/// One device as its driver knows it.
struct DriverDevice {
  ze_device_properties_t read_properties() const {
    return properties(api().zeDeviceGetProperties, id, ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
  }

  ze_driver_handle_t driver;
  ze_device_handle_t id;
  std::shared_ptr<Context> context;
  bool has_global_offsets;
};

}  // namespace falx::level_zero
