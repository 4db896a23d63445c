#pragma once

#include <sycl/context.hpp>

#include <vector>

namespace falx {

struct ContextState {
  std::vector<DeviceState*> devices;  ///< Of one platform, and not empty.
  sycl::async_handler handler;
  sycl::property_list properties;

  /// Throws errc::invalid unless `device` is one of `devices`.
  void check_contains(const DeviceState& device) const;
};

}  // namespace falx
