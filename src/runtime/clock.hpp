#pragma once

#include <chrono>
#include <cstdint>

namespace falx {

/// The present, on the clock of backend::Timing.
inline std::uint64_t timestamp() {
  return std::chrono::nanoseconds{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

}  // namespace falx
