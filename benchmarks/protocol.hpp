// What the harness and a worker say to each other. `WORKER` alone lists its benchmarks, a kind and
// a name on each line. `WORKER NAME` sets one up, writes its Description, and answers requests.
#pragma once

#include <cstddef>

namespace bench {

enum class Arithmetic { float32, float64, int32 };

/// The least that one run must do, however it is compiled.
struct Cost {
  double bytes_read = 0;
  double bytes_written = 0;
  double operations = 0;
  Arithmetic arithmetic = Arithmetic::float32;
};

struct Tolerance {
  /// Times the sum of an element's magnitude and the result's mean magnitude.
  double relative = 0;
  /// The share of the elements that may differ by more, where rounding decides a branch.
  double outliers = 0;
};

struct Description {
  Cost cost;
  Tolerance tolerance;
  std::size_t bytes_allocated = 0;
};

enum class Request : char {
  time,    ///< Runs for `slice_seconds`. The reply is a double: the median seconds of a run.
  result,  ///< Spoils the output and runs once. The reply is a size_t and that many doubles.
};

inline constexpr double slice_seconds = 0.04;

}  // namespace bench
