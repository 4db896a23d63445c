#include "ordering.hpp"

#include "runtime/error.hpp"
#include "runtime/rounding.hpp"

#include <algorithm>

namespace falx::host {

Ordering::Ordering(const Report& report, std::uint32_t group_size, std::uint32_t sub_group_size)
    : report_(report),
      sub_group_size_(sub_group_size),
      sub_groups_(divide_up(group_size, sub_group_size)),
      acquired_(group_size) {}

void Ordering::start_group(std::uint32_t first_item) {
  first_item_ = first_item;
  group_ = {.size = static_cast<std::uint32_t>(acquired_.size())};
  for (std::uint32_t rest = group_.size; Team& sub_group : sub_groups_) {
    sub_group = {.size = std::min(rest, sub_group_size_)};
    rest -= sub_group.size;
  }
  std::ranges::fill(acquired_, 0);
}

void Ordering::arrive_with_group(Step step) {
  go_elsewhere(sub_group_of(step.item), step.item);
  if (arrive(group_, step))
    for (Team& sub_group : sub_groups_) sub_group.elsewhere.reset();
}

void Ordering::arrive_with_sub_group(Step step) { arrive(sub_group_of(step.item), step); }

void Ordering::leave_kernel(std::uint32_t item) {
  go_elsewhere(group_, item);
  go_elsewhere(sub_group_of(item), item);
}

bool Ordering::arrive(Team& team, Step step) {
  if (team.waiting++ == 0) team.first_waiting = step;
  if (team.elsewhere) fail(team, text(report_.who(*team.elsewhere), " does not"));
  if (step.place != team.first_waiting.place)
    fail(team, text(report_.describe(step), " reaches another"));
  if (team.waiting < team.size) return false;
  team.waiting = 0;
  team.last_barrier = tick();
  team.all_acquired = team.any_acquired;
  return true;
}

void Ordering::go_elsewhere(Team& team, std::uint32_t item) {
  if (team.waiting != 0) fail(team, text(report_.who(item), " does not"));
  team.elsewhere = item;
}

void Ordering::fail(const Team& team, std::string_view instead) const {
  const char* kind = &team == &group_ ? "work-group" : "sub-group";
  report_.fail(team.first_waiting,
               text("only a part of a ", kind, " reaches a barrier or a group function: ", instead),
               "Move it out of the condition or the loop, and return only after it.");
}

void Ordering::acquire(std::uint32_t item) {
  acquired_[item - first_item_] = group_.any_acquired = sub_group_of(item).any_acquired = tick();
}

/// The clock stops at its end, and no race is found from then on.
Ordering::Time Ordering::tick() { return now_ += now_ != UINT32_MAX ? 1 : 0; }

bool Ordering::comes_after(std::uint32_t item, std::uint32_t other, Time then) const {
  if (item == other || now_ == UINT32_MAX) return true;
  const std::uint32_t own = item - first_item_;
  const std::uint32_t theirs = other - first_item_;
  const Team& sub_group = sub_groups_[own / sub_group_size_];
  if (then < std::max({acquired_[own], group_.all_acquired, sub_group.all_acquired})) return true;
  return theirs < group_.size &&
         (then < group_.last_barrier ||
          (theirs / sub_group_size_ == own / sub_group_size_ && then < sub_group.last_barrier));
}

}  // namespace falx::host
