// A variable with static storage of which each device, in each context, has a copy. In a kernel's
// image the plugin replaces the variable's address with one that the launch supplies.
#pragma once

#include <falx/api.hpp>

#include <cstddef>
#include <cstdint>

namespace falx {

/// The first member of such a variable. The plugin knows it by this type's name.
struct DeviceVariableHeader {
  /// libfalx numbers a variable at its first use, so a library that is loaded again starts afresh.
  mutable std::uint64_t identity = 0;
};

/// The variable of this identity has no copies. It stands for the queue's log of printf.
inline constexpr std::uint64_t print_log_identity = 1;

}  // namespace falx

/// For the host's own copy of a kernel: the device's copy of the `bytes` at `variable`.
extern "C" FALX_API void* __falx_device_variable(const falx::DeviceVariableHeader* variable,
                                                 std::size_t bytes);
