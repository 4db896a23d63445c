#pragma once

#include "watched_captures.hpp"

#include <chrono>
#include <cstdlib>
#include <list>
#include <mutex>

namespace falx::common {

/// Tests set this, so that they need not wait for a kernel to get hot.
inline constexpr char forced_specialization_variable[] = "FALX_FORCE_SPECIALIZATION";

/// Watches the integer captures of one compiled form, and which of its pointers overlap. Once it
/// has run long enough with the same ones, it is compiled again in the background, knowing them.
/// The number of compilations is bounded.
///
/// `Source` makes the code for some KnownCaptures. `load` gives it, `load_if_ready` may give
/// nothing, and `request` has it made ready.
///
/// Any thread may call it, and none ever waits: while one is inside, the others get the plain form.
template <typename Source>
class Specializer {
public:
  using Code = Source::Code;

  Specializer(Source source, const codegen::Captures& candidates)
      : source_{std::move(source)}, watched_{candidates} {}

  /// The best code that is ready for this closure; null for the plain form.
  Code* choose(std::span<const std::byte> closure, const AllocationNumbers& pointers) {
    const std::unique_lock lock{mutex_, std::try_to_lock};
    if (!lock) return nullptr;
    if (watched_.observe(closure, pointers)) {
      heat_ = {};
      next_look_ = hot;
      look_up();
    }
    return current_ != nullptr && current_->code ? &*current_->code : nullptr;
  }

  /// The launch that `choose` last served took this long.
  void record(std::chrono::nanoseconds time) {
    const std::unique_lock lock{mutex_, std::try_to_lock};
    if (!lock || (current_ != nullptr && current_->code)) return;
    heat_ += time;
    if (heat_ < next_look_) return;
    next_look_ = heat_ + std::min(heat_ / 4, longest_pause_between_looks);
    if (current_ != nullptr) {
      current_->code = source_.load_if_ready(current_->known);
    } else if (const auto known = watched_.known();
               specials_.size() < max_specials && known != codegen::KnownCaptures{}) {
      source_.request(known);
      current_ = &specials_.emplace_back(known, std::nullopt);
    }
  }

private:
  static constexpr std::chrono::nanoseconds hot = std::chrono::milliseconds{1};
  static constexpr std::chrono::nanoseconds longest_pause_between_looks =
      std::chrono::milliseconds{50};
  static constexpr std::size_t max_specials = 6;

  struct Special {
    codegen::KnownCaptures known;
    std::optional<Code> code;  ///< Empty while it is being compiled.
  };

  /// An earlier run of the program may have left the code in the cache.
  void look_up() {
    const codegen::KnownCaptures known = watched_.known();
    const auto found = std::ranges::find(specials_, known, &Special::known);
    current_ = found != specials_.end() ? &*found : nullptr;
    if (current_ != nullptr || known == codegen::KnownCaptures{}) return;
    static const bool is_forced = std::getenv(forced_specialization_variable) != nullptr;
    if (auto code = is_forced ? source_.load(known) : source_.load_if_ready(known))
      current_ = &specials_.emplace_back(known, std::move(code));
  }

  Source source_;
  std::mutex mutex_;
  WatchedCaptures watched_;
  std::list<Special> specials_;
  Special* current_ = nullptr;
  std::chrono::nanoseconds heat_{};       ///< Time run with the current values,
  std::chrono::nanoseconds next_look_{};  ///< and at what time to act next.
};

}  // namespace falx::common
