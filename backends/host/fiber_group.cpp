#include "fiber_group.hpp"

#include "runtime/kernels/sizes.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

namespace falx::host {

/// A sanitizer may keep a fiber's variables with the thread that made it, which may have ended. An
/// idle fiber owns nothing, so it can be forgotten.
void FiberGroup::forget_fibers_of_other_threads() {
  static constinit std::atomic<std::uint64_t> threads = 0;
  static thread_local const std::uint64_t own = ++threads;
  if (std::exchange(thread_, own) == own) return;
  on_fibers_.clear();
  placed_for_ = {};
}

bool FiberGroup::run(const HostCopy& kernel, const RunningKernel& running, void* local_memory,
                     std::uint64_t first, std::uint64_t last) {
  forget_fibers_of_other_threads();
  states_.resize(product(kernel.shape.local));
  // Running out later would strand fibers inside the kernel, which cannot be unwound.
  stacks_.reserve(states_.size());
  on_fibers_.reserve(states_.size());

  kernel_ = &kernel;
  running_ = running;
  running_.group = this;
  running_.local_memory = local_memory;
  running_.local_bytes = kernel.local_bytes;
  running_.sub_group_max_size = kernel.sub_group_size;
  running_.group_count = groups_in(kernel.shape);
  running_.group_id = position_of(first, running_.group_count);
  groups_left_ = last - first;
  trapped_ = false;

  on_thread_.item.kernel = &running_;
  item_of_thread_ = &work_item_of_thread();
  *item_of_thread_ = &on_thread_.item;
  start_group();
  run_groups();
  return !trapped_;
}

/// All of the loop's state is in members, where it outlasts a trap's jump.
void FiberGroup::run_groups() {
  WorkItem& item = on_thread_.item;
  item.first_frame = __builtin_frame_address(0);
  if (setjmp(item.on_trap) != 0) {
    trapped_ = true;
    end_row();
  }
  while (groups_left_ != 0) {
    item.row = {.length = Row::Step{running_.shape.local[0] - item.local_id[0]}};
    if (!kernel_->run_row(item)) trapped_ = true;
    end_row();
  }
}

void FiberGroup::start_group() {
  has_met_barrier_ = on_thread_.item.is_alone = false;
  on_thread_.item.local_id = {};
  on_thread_.item.local_linear_id = 0;
}

void FiberGroup::end_row() {
  WorkItem& item = on_thread_.item;
  const std::size_t steps = std::to_underlying(item.row.current);
  if (has_met_barrier_) {
    suspend(State::returned);
  } else if (item.local_linear_id + steps + 1 < states_.size() && !item.is_alone) {
    item.local_linear_id += steps + 1;
    item.local_id[0] += steps;
    return step_forward(item.local_id, running_.shape.local);
  }
  --groups_left_;
  step_forward(running_.group_id, running_.group_count);
  start_group();
}

/// At the group's first barrier: ends the row, and gives the later work-items their turns.
void FiberGroup::call_fibers() {
  while (on_fibers_.size() < states_.size()) add_fiber();
  if (const auto& local = running_.shape.local; !std::ranges::equal(placed_for_, local)) {
    std::ranges::copy(local, placed_for_.begin());
    for (std::size_t id = 0; id < states_.size(); ++id)
      on_fibers_[id]->item.local_id = position_of(id, local);
  }

  Row& row = on_thread_.item.row;
  const std::size_t steps = std::to_underlying(row.current);
  row.length = Row::Step{steps + 1};
  has_met_barrier_ = true;
  current_id_ = id_on_thread_ = on_thread_.item.local_linear_id + steps;
  enter_sub_group(current_id_ - current_id_ % running_.sub_group_max_size);
  std::ranges::fill(states_, State::ready);
  std::fill_n(states_.begin(), current_id_, State::returned);
}

void FiberGroup::add_fiber() {
  Fiber started = Fiber{
      std::allocator_arg, stacks_.lend(on_fibers_.size()), [this](Fiber&& caller) {
        return serve(std::move(caller));
      }}.resume();
  on_fibers_.back()->suspended = std::move(started);
}

/// A fiber's life: the same work-item of each group that needs it.
FiberGroup::Fiber FiberGroup::serve(Fiber&& caller) {
  Member self;
  self.item.kernel = &running_;
  self.item.local_linear_id = on_fibers_.size();
  self.item.first_frame = __builtin_frame_address(0);
  on_fibers_.push_back(&self);
  std::move(caller).resume();

  if (setjmp(self.item.on_trap) != 0) {
    trapped_ = true;
    suspend(State::returned);
  }
  for (;;) {
    if (!kernel_->run_row(self.item)) trapped_ = true;
    suspend(State::returned);
  }
}

void FiberGroup::suspend(State state) noexcept {
  if (!has_met_barrier_) call_fibers();
  states_[current_id_] = state;
  ++current_id_;
  const bool is_next_ready = current_id_ < lanes_end_ && states_[current_id_] == State::ready;
  switch_to(is_next_ready ? member(current_id_) : next_to_run());
}

/// A sub-group runs as far as it can before the next one starts. Once all have returned, the
/// thread's own stack goes on.
FiberGroup::Member& FiberGroup::next_to_run() {
  const std::size_t size = states_.size();
  for (;; current_id_ = first_lane_) {
    for (; current_id_ < lanes_end_; ++current_id_)
      if (states_[current_id_] == State::ready) return member(current_id_);
    if (release(first_lane_, lanes_end_, State::at_sub_group_barrier)) {
      ++sub_group_barriers_opened_;
      continue;
    }
    enter_sub_group(lanes_end_ < size ? lanes_end_ : 0);
    if (first_lane_ == 0 && !release(0, size, State::at_group_barrier)) return on_thread_;
  }
}

void FiberGroup::enter_sub_group(std::size_t first_lane) {
  first_lane_ = first_lane;
  lanes_end_ = std::min(first_lane + running_.sub_group_max_size, states_.size());
}

/// Opens a barrier, and says whether anyone stood at it.
bool FiberGroup::release(std::size_t first, std::size_t last, State barrier) {
  const auto scope = std::span{states_}.subspan(first, last - first);
  if (std::memchr(scope.data(), std::to_underlying(barrier), scope.size()) == nullptr) return false;
  for (State& state : scope) state = state == barrier ? State::ready : state;
  return true;
}

/// resume_with ends in a return, which the processor predicts. After resume it mispredicts all.
void FiberGroup::switch_to(Member& member) {
  if (&member == current_) return;
  *item_of_thread_ = &member.item;
  std::move(member.suspended).resume_with([left = std::exchange(current_, &member)](Fiber&& from) {
    left->suspended.swap(from);
    return Fiber{};
  });
}

/// A lane may come to its next shuffle before the others have read this one, but no further.
std::uint64_t FiberGroup::shuffle(std::uint64_t value, std::uint32_t lane) {
  const std::size_t turn = sub_group_barriers_opened_ % 2;
  current_->offered[turn] = value;
  sub_group_barrier();
  return first_lane_ + lane < lanes_end_ ? member(first_lane_ + lane).offered[turn] : value;
}

/// The first to go on collects the values.
Meeting FiberGroup::meet(MemoryScope scope, void* value) {
  const bool is_whole = scope != MemoryScope::sub_group;
  current_->brought = value;
  suspend(is_whole ? State::at_group_barrier : State::at_sub_group_barrier);
  if (current_->brought == nullptr) return {};

  collected_.clear();
  for (std::size_t id = current_id_; id < (is_whole ? states_.size() : lanes_end_); ++id)
    if (states_[id] == State::ready && member(id).brought != nullptr)
      collected_.push_back(std::exchange(member(id).brought, nullptr));
  return {collected_.data(), collected_.size()};
}

/// Without an image the largest request is not known, and memory in use must not move.
void* FiberGroup::scratch(std::size_t bytes) {
  for (Arena& arena : scratch_)
    if (arena.holds(bytes)) return arena.reserve(bytes);
  return scratch_.emplace_back().reserve(bytes);
}

void* FiberGroup::variable(std::size_t number, std::size_t bytes) {
  if (number >= variables_.size()) variables_.resize(number + 1);
  return variables_[number].reserve(bytes);
}

bool FiberGroup::holds_variable_at(const void* address) const {
  return std::ranges::any_of(variables_,
                             [&](const Arena& arena) { return arena.contains(address); });
}

}  // namespace falx::host
