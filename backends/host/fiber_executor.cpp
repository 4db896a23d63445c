#include "fiber_executor.hpp"

#include <boost/context/fiber.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace falx::host {
namespace {

using boost::context::fiber;

/// False if the work-item trapped or threw.
bool run_work_item(const HostCopy& kernel, const void* closure, WorkItem& item) {
  item.state_owner.reset();
  item.variables = kernel.variables;
  item.closure = {static_cast<const std::byte*>(closure), kernel.closure_bytes};
  item.first_frame = __builtin_frame_address(0);
  if (setjmp(item.on_trap) != 0) return false;
  try {
    kernel.entry(closure);
    return true;
  } catch (...) {
    return false;
  }
}

struct LeaveKernel {
  ~LeaveKernel() { set_current_work_item(nullptr); }
};

/// Runs the work-items of a group one after another, until one comes to a barrier. The others then
/// get fibers, which switch at barriers. A barrier opens when no work-item in its scope can run any
/// further, so one that some never reach cannot hang.
class FiberGroup final : WorkGroup {
public:
  FiberGroup(const HostCopy& kernel, const void* closure, Workspace& workspace)
      : kernel_(kernel),
        closure_(closure),
        workspace_(workspace),
        local_memory_(workspace.local_memory.reserve(kernel.local_bytes)),
        size_(kernel.shape.local[0] * kernel.shape.local[1] * kernel.shape.local[2]) {
    // Running out later would strand fibers inside the kernel, which cannot be unwound.
    workspace.fiber_stacks.reserve(size_);
    describe(on_stack_);
  }

  bool run(std::size_t group_number) {
    const auto& local = kernel_.shape.local;
    group_id_ = position_of_group(group_number, kernel_.shape);
    on_thread_ = nullptr;
    set_current_work_item(&on_stack_);
    for (std::size_t id = 0; id < size_ && on_thread_ == nullptr;
         id += std::to_underlying(on_stack_.row.current) + 1) {
      place(on_stack_, id);
      on_stack_.row = {.length = Row::Step{local[0] - on_stack_.local_id[0]}};
      run_to_end(on_stack_);
      if (on_stack_.is_alone) break;
    }
    if (on_thread_ != nullptr) {
      on_thread_->state = State::returned;
      run_fibers();
    }
    return !trapped_;
  }

private:
  enum class State { ready, at_sub_group_barrier, at_group_barrier, returned };

  struct Member {
    WorkItem item;
    State state = State::ready;
    std::uint64_t offered = 0;  ///< Its value in a shuffle.
    fiber other_side;  ///< The work-item while it is suspended; the scheduler while it runs.
  };

  void describe(WorkItem& item) {
    item.shape = &kernel_.shape;
    item.group = this;
    item.local_bytes = kernel_.local_bytes;
    item.sub_group_max_size = kernel_.sub_group_size;
  }

  void place(WorkItem& item, std::uint32_t id) const {
    item.local_id = position_of(id, kernel_.shape.local);
    item.local_linear_id = id;
  }

  /// At the group's first barrier, ends the row, and gives the later work-items their turns.
  Member& running() {
    if (on_thread_ != nullptr) return *running_;
    if (members_.empty()) {
      members_.resize(size_);
      for (std::uint32_t id = 0; id < size_; ++id) {
        describe(members_[id].item);
        place(members_[id].item, id);
      }
    }
    const std::size_t step = std::to_underlying(on_stack_.row.current);
    on_stack_.row.length = Row::Step{step + 1};
    running_ = on_thread_ = &members_[on_stack_.local_linear_id + step];
    for (Member& member : members_)
      member.state = &member < on_thread_ ? State::returned : State::ready;
    return *running_;
  }

  /// Until the work-item on the thread's own stack can go on, or all have returned.
  void run_fibers() {
    const std::size_t width = kernel_.sub_group_size;
    do {
      for (std::size_t first = 0; first < members_.size(); first += width) {
        const auto lanes =
            std::span{members_}.subspan(first, std::min(width, members_.size() - first));
        do {
          if (on_thread_->state == State::ready) return;
          for (Member& lane : lanes)
            if (lane.state == State::ready) resume(lane);
        } while (release(lanes, State::at_sub_group_barrier));
      }
    } while (release(members_, State::at_group_barrier));
  }

  /// Opens a barrier, and says whether anyone stood at it.
  static bool release(std::span<Member> members, State barrier) {
    bool any = false;
    for (Member& member : members) {
      if (member.state != barrier) continue;
      member.state = State::ready;
      any = true;
    }
    return any;
  }

  void resume(Member& member) {
    if (!member.other_side) member.other_side = start(member);
    enter(member);
    switch_sides(member);
  }

  void enter(Member& member) {
    running_ = &member;
    set_current_work_item(&member == on_thread_ ? &on_stack_ : &member.item);
  }

  void run_to_end(WorkItem& item) {
    item.group_id = group_id_;
    for (int axis = 0; axis < 3; ++axis)
      item.position[axis] = group_id_[axis] * kernel_.shape.local[axis] + item.local_id[axis];
    if (!run_work_item(kernel_, closure_, item)) trapped_ = true;
  }

  fiber start(Member& member) {
    return {std::allocator_arg, workspace_.fiber_stacks.lender(), [&](fiber&& scheduler) {
              member.other_side = std::move(scheduler);
              run_to_end(member.item);
              member.state = State::returned;
              return std::move(member.other_side);
            }};
  }

  static void switch_sides(Member& member) {
    member.other_side = std::move(member.other_side).resume();
  }

  void suspend(State barrier) {
    running().state = barrier;
    if (running_ != on_thread_) return switch_sides(*running_);
    run_fibers();
    enter(*on_thread_);
  }

  void barrier() override { suspend(State::at_group_barrier); }
  void sub_group_barrier() override { suspend(State::at_sub_group_barrier); }

  std::uint64_t shuffle(std::uint64_t value, std::uint32_t lane) override {
    const std::size_t id = &running() - members_.data();
    const std::size_t source = id - id % kernel_.sub_group_size + lane;
    running_->offered = value;
    sub_group_barrier();
    if (lane < kernel_.sub_group_size && source < members_.size()) value = members_[source].offered;
    sub_group_barrier();
    return value;
  }

  void* local_memory() override { return local_memory_; }

  /// Without an image the largest request is not known, and memory in use must not move.
  void* scratch(std::size_t bytes) override {
    for (Arena& arena : workspace_.fiber_scratch)
      if (arena.holds(bytes)) return arena.reserve(bytes);
    return workspace_.fiber_scratch.emplace_back().reserve(bytes);
  }

  void* variable(std::size_t number, std::size_t bytes) override {
    std::vector<Arena>& variables = workspace_.fiber_variables;
    if (number >= variables.size()) variables.resize(number + 1);
    return variables[number].reserve(bytes);
  }

  bool holds_variable_at(const void* address) const override {
    return std::ranges::any_of(workspace_.fiber_variables,
                               [&](const Arena& arena) { return arena.contains(address); });
  }

  const HostCopy& kernel_;
  const void* closure_;
  Workspace& workspace_;
  void* local_memory_;
  std::size_t size_;
  std::vector<Member> members_;
  Position group_id_{};
  Member* running_ = nullptr;
  Member* on_thread_ = nullptr;  ///< The one that has no fiber; null before the first barrier.
  WorkItem on_stack_;            ///< Serves it, and all before it.
  bool trapped_ = false;
};

}  // namespace

Position position_of(std::size_t linear, const std::size_t (&size)[3]) {
  return {linear % size[0], linear / size[0] % size[1], linear / size[0] / size[1]};
}

Position position_of_group(std::size_t linear, const LaunchShape& shape) {
  const auto groups = [&](int axis) { return shape.global[axis] / shape.local[axis]; };
  return position_of(linear, {groups(0), groups(1), groups(2)});
}

std::uint64_t HostCopy::tiles() const {
  std::uint64_t count = 1;
  for (int axis = 0; axis < 3; ++axis) count *= shape.global[axis] / shape.local[axis];
  return count;
}

bool run_host_copy(const HostCopy& kernel, const void* closure, Workspace& workspace,
                   std::uint64_t first, std::uint64_t last) {
  const LeaveKernel on_return;
  bool clean = true;
  if (kernel.shape.kind == KernelKind::nd_range) {
    FiberGroup group{kernel, closure, workspace};
    for (std::uint64_t number = first; number < last; ++number) clean &= group.run(number);
    return clean;
  }

  WorkItem item;
  item.shape = &kernel.shape;
  set_current_work_item(&item);
  for (std::uint64_t number = first; number < last;
       number += std::to_underlying(item.row.current) + 1) {
    item.position = position_of(number, kernel.shape.global);
    item.row = {.length =
                    Row::Step{std::min(last - number, kernel.shape.global[0] - item.position[0])}};
    clean &= run_work_item(kernel, closure, item);
  }
  return clean;
}

}  // namespace falx::host
