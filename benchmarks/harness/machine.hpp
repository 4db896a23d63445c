// The machine's limits, measured by plain C++ with native vectors on every core.
#pragma once

#include "protocol.hpp"

#include <cstddef>

namespace bench {

/// In bytes per second.
struct Bandwidth {
  double read = 0;
  double update = 0;  ///< In place, counting the bytes read and the bytes written.
};

/// For passes over `bytes` of memory, so that it is a cache's if they fit in one.
Bandwidth measure_bandwidth(std::size_t bytes);

/// In operations per second. A fused multiply-add is two.
double measure_peak(Arithmetic arithmetic);

}  // namespace bench
