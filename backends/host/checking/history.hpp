#pragma once

#include "ordering.hpp"

#include <span>
#include <unordered_map>

namespace falx::host {

/// Who last wrote and read each byte.
class History {
public:
  struct Entry {
    Step step;
    Ordering::Time time = 0;  ///< 0 if there was no such access.
    bool writes = false;
    bool is_atomic = false;
  };

  struct Findings {
    std::optional<Entry> rival;  ///< An earlier access that the new one races with.
    bool was_written = false;    ///< Any of the bytes.
  };

  Findings add(std::uintptr_t address, std::size_t bytes, const Entry& access,
               const Ordering& ordering);
  void clear();

private:
  /// Of the readers it keeps the oldest that may still matter, and the newest.
  struct Cell {
    Entry write;
    Entry reads[2];
  };
  /// A cell for every four bytes, until an access needs one for each.
  using Page = std::vector<Cell>;

  std::span<Cell> cells_of(std::uintptr_t address, std::size_t bytes);

  std::unordered_map<std::uintptr_t, Page> pages_;
  std::size_t cell_count_ = 0;
};

}  // namespace falx::host
