#include "watched_captures.hpp"

#include <cstring>

namespace falx::common {
namespace {

constexpr unsigned max_changes = 3;

}  // namespace

bool WatchedCaptures::observe(std::span<const std::byte> closure,
                              const AllocationNumbers& pointers) {
  bool changed = !has_run_;
  for (std::size_t index = 0; index < watched_.size(); ++index) {
    const codegen::Capture capture = candidates_[index];
    Watched& watched = watched_[index];
    if (capture.size == 0) break;
    std::uint64_t value = pointers[index];
    if (!capture.is_pointer) std::memcpy(&value, &closure[capture.offset], capture.size);
    const Watched before = watched;
    if (watched.changes < max_changes && value != watched.value)
      watched = {value, watched.changes + has_run_};
    // A pointer that moves among allocations may still be aligned in all of them.
    if (watched.changes == max_changes)
      watched.value = capture.is_pointer ? before.value & value & codegen::aligned_pointer : 0;
    changed |= watched != before;
  }
  has_run_ = true;
  return changed;
}

codegen::KnownCaptures WatchedCaptures::known() const {
  codegen::KnownCaptures known{};
  for (std::size_t index = 0; index < watched_.size(); ++index) {
    const codegen::Capture capture = candidates_[index];
    const auto [value, changes] = watched_[index];
    const bool is_known =
        capture.is_pointer ? value != 0 : capture.size != 0 && changes < max_changes;
    if (is_known) known[index] = {capture, value};
  }
  return known;
}

}  // namespace falx::common
