#pragma once

#include <falx/device_variable.hpp>

#include <memory>
#include <mutex>
#include <unordered_map>

namespace falx {

class DeviceState;

/// One device's copies of the program's device variables, in one context.
class DeviceVariables {
public:
  explicit DeviceVariables(const DeviceState& device) : device_(device) {}

  /// The first call for a variable makes its copy, from the `bytes` at `variable`.
  std::byte* locate(const DeviceVariableHeader& variable, std::size_t bytes);

private:
  const DeviceState& device_;
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, std::shared_ptr<void>> copies_;
};

/// Numbers the variable if this is its first use.
std::uint64_t identity_of(const DeviceVariableHeader& variable);

}  // namespace falx
