// Loads the backends, each when it is first needed, and chooses the default device.
#pragma once

#include "runtime/devices/device.hpp"

#include <vector>

namespace falx {

/// Every device of the backends in use, in the order of their numbers. Throws if a backend that
/// FALX_BACKEND names has none.
std::vector<DeviceState*> all_devices();

FALX_API DeviceState& default_device();

/// What there is and what is missing, whether or not FALX_BACKEND can be met.
struct Survey {
  std::vector<DeviceState*> devices;
  std::vector<backend::LeftOut> left_out;
};
FALX_API Survey survey();

/// Names each device with its number, for an error message.
std::string list_devices();

}  // namespace falx
