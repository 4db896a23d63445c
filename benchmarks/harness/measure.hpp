#pragma once

#include "harness/process.hpp"
#include "protocol.hpp"

#include <string>
#include <vector>

namespace bench {

struct Figures {
  double seconds = 0;
  double peak_bytes = 0;
  bool settled = false;  ///< Whether the warm-up ended before its time limit.
};

struct Measurement {
  Description description;
  std::vector<Figures> figures;  ///< One for each implementation.
};

/// Times a benchmark on Falx, which comes first, and on the others by turns. Throws
/// std::runtime_error if a worker fails or its result is not that of the last implementation.
Measurement measure(const std::string& benchmark,
                    const std::vector<Implementation>& implementations);

}  // namespace bench
