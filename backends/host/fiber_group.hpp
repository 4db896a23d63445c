#pragma once

#include "arena.hpp"
#include "fiber_stacks.hpp"
#include "host_copy.hpp"

#include <boost/context/fiber.hpp>

namespace falx::host {

/// Runs the work-items of a group one after another, until one comes to a barrier. The later ones
/// then run on fibers, and at a barrier each switches straight to the next. A barrier opens when no
/// work-item in its scope can run any further, so one that some never reach cannot hang.
///
/// A fiber costs more to make than several barriers, so they serve one launch after another.
class FiberGroup final : WorkGroup {
public:
  FiberGroup() = default;
  FiberGroup(const FiberGroup&) = delete;

  /// Runs the groups from `first` up to `last`. False if a work-item trapped or threw.
  bool run(const HostCopy& kernel, const RunningKernel& running, void* local_memory,
           std::uint64_t first, std::uint64_t last);

private:
  using Fiber = boost::context::fiber;

  enum class State : std::uint8_t { ready, at_sub_group_barrier, at_group_barrier, returned };

  /// A stack, with the work-item that it runs.
  struct Member {
    Fiber suspended;
    std::array<std::uint64_t, 2> offered{};  ///< Its values in two shuffles in a row.
    void* brought = nullptr;  ///< To a meeting, until one work-item has collected it.
    WorkItem item;
  };

  void run_groups();
  void start_group();
  void end_row();

  void forget_fibers_of_other_threads();
  // The rare paths stay out of suspend, which would save their registers at every switch.
  [[gnu::noinline]] void call_fibers();
  void add_fiber();
  Fiber serve(Fiber&& caller);
  void suspend(State state) noexcept;
  [[gnu::noinline]] Member& next_to_run();
  void enter_sub_group(std::size_t first_lane);
  bool release(std::size_t first, std::size_t last, State barrier);
  void switch_to(Member& member);
  Member& member(std::size_t id) { return id == id_on_thread_ ? on_thread_ : *on_fibers_[id]; }

  void barrier() noexcept override { suspend(State::at_group_barrier); }
  void sub_group_barrier() noexcept override { suspend(State::at_sub_group_barrier); }
  std::uint64_t shuffle(std::uint64_t value, std::uint32_t lane) override;
  Meeting meet(MemoryScope scope, void* value) override;
  void* scratch(std::size_t bytes) override;
  void* variable(std::size_t number, std::size_t bytes) override;
  bool holds_variable_at(const void* address) const override;

  FiberStacks stacks_;
  std::vector<Member*> on_fibers_;  ///< Each lies on its own stack.
  Member on_thread_;                ///< Serves the first to reach a barrier, and all before it.
  std::vector<void*> collected_;
  std::vector<Arena> scratch_;
  std::vector<Arena> variables_;
  std::uint64_t thread_ = 0;  ///< The one that made the fibers.
  Position placed_for_{};     ///< The shape of group that the fibers' local ids belong to.

  const HostCopy* kernel_ = nullptr;
  RunningKernel running_;
  std::uint64_t groups_left_ = 0;
  bool trapped_ = false;

  bool has_met_barrier_ = false;
  std::vector<State> states_;  ///< One for each work-item of the group.
  std::size_t id_on_thread_ = 0;
  std::size_t current_id_ = 0;
  std::size_t first_lane_ = 0;  ///< Of the current work-item's sub-group,
  std::size_t lanes_end_ = 0;   ///< and one past its last.
  std::size_t sub_group_barriers_opened_ = 0;
  Member* current_ = &on_thread_;
  WorkItem** item_of_thread_ = nullptr;  ///< Finding it costs as much as a switch.
};

}  // namespace falx::host
