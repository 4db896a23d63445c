#pragma once

#include "overlap.hpp"

namespace falx::common {

/// The values that a kernel's candidates have had. One that keeps changing is no longer watched.
class WatchedCaptures {
public:
  explicit WatchedCaptures(const codegen::Captures& candidates) : candidates_{candidates} {}

  /// True at the first launch, and if a watched capture has a new value. A pointer's value is in
  /// `pointers`.
  bool observe(std::span<const std::byte> closure, const AllocationNumbers& pointers);
  codegen::KnownCaptures known() const;

private:
  struct Watched {
    std::uint64_t value = 0;
    unsigned changes = 0;

    bool operator==(const Watched&) const = default;
  };

  const codegen::Captures& candidates_;
  std::array<Watched, codegen::max_constants> watched_{};
  bool has_run_ = false;
};

}  // namespace falx::common
