#pragma once

#include <sycl/context.hpp>

#include "runtime/memory/device_variables.hpp"

#include <map>
#include <vector>

namespace falx {

struct ContextState {
  std::vector<DeviceState*> devices;  ///< Of one platform, and not empty.
  sycl::async_handler handler;
  sycl::property_list properties;
  std::shared_ptr<void> adopted;  ///< The driver's context, if the user made it.

  /// Throws errc::invalid unless `device` is one of `devices`, or a part of one.
  void check_contains(const DeviceState& device) const;
  /// What holds the memory, the kernels and the streams of `member` in this context.
  DeviceState& working_device(DeviceState& member) const;
  DeviceVariables& variables_on(const DeviceState& device);

private:
  std::mutex mutex_;
  std::map<const DeviceState*, DeviceVariables> variables_;
};

}  // namespace falx
