#pragma once

#include "worker/benchmark.hpp"

namespace bench {

/// The places of a square matrix's entries, or a graph's edges, as compressed rows on the device.
struct SparsePattern {
  const int* row_starts;
  const int* columns;
  int entries;
};

/// Rows of 1 to `longest_row` entries, each at most `reach` from the diagonal.
inline SparsePattern random_pattern(Device& device, int rows, int longest_row, int reach) {
  std::vector<int> row_starts{0};
  std::vector<int> columns;
  for (int row = 0; row < rows; ++row) {
    for (int left = random_value(1, longest_row + 1); left > 0; --left)
      columns.push_back(random_value(std::max(row - reach, 0), std::min(row + reach, rows)));
    std::sort(columns.begin() + row_starts.back(), columns.end());
    row_starts.push_back(columns.size());
  }
  return {device.upload(row_starts), device.upload(columns), row_starts.back()};
}

}  // namespace bench
