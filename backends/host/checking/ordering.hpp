#pragma once

#include "report.hpp"

#include <optional>
#include <vector>

namespace falx::host {

/// Follows the barriers of one launch, whose groups run one after another. It reports those that
/// not all work-items reach, and knows which earlier accesses a work-item comes after.
class Ordering {
public:
  using Time = std::uint32_t;

  Ordering(const Report& report, std::uint32_t group_size, std::uint32_t sub_group_size);

  void start_group(std::uint32_t first_item);
  void arrive_with_group(Step step);
  void arrive_with_sub_group(Step step);
  void leave_kernel(std::uint32_t item);
  /// Taken to come after all that any work-item has done so far, so no lock is taken for a race.
  void acquire(std::uint32_t item);

  Time now() const { return now_; }
  bool comes_after(std::uint32_t item, std::uint32_t other, Time then) const;

private:
  /// A group or a sub-group.
  struct Team {
    std::uint32_t size = 0;
    std::uint32_t waiting = 0;
    Step first_waiting{};
    std::optional<std::uint32_t> elsewhere{};  ///< One that has returned, or waits for the group.
    Time last_barrier = 0;
    Time any_acquired = 0;  ///< The latest of its work-items.
    Time all_acquired = 0;  ///< That, as of its last barrier.
  };

  Team& sub_group_of(std::uint32_t item) {
    return sub_groups_[(item - first_item_) / sub_group_size_];
  }
  /// True for the last to arrive.
  bool arrive(Team& team, Step step);
  void go_elsewhere(Team& team, std::uint32_t item);
  [[noreturn]] void fail(const Team& team, std::string_view instead) const;
  Time tick();

  const Report& report_;
  const std::uint32_t sub_group_size_;
  std::uint32_t first_item_ = 0;
  Time now_ = 1;
  Team group_;
  std::vector<Team> sub_groups_;
  std::vector<Time> acquired_;  ///< By each work-item of the group.
};

}  // namespace falx::host
