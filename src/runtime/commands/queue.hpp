#pragma once

#include "runtime/commands/command.hpp"
#include "runtime/scheduling/lane.hpp"

namespace falx {

/// What the copies of one sycl::queue share.
struct QueueState {
  explicit QueueState(std::shared_ptr<Lane> own) : lane(std::move(own)) {}
  /// Delivers the errors so far, and does not wait.
  ~QueueState();

  // A command that went straight to the backend is used again, so a launch does not allocate.
  std::unique_ptr<Command> take_command();
  void give_back(std::unique_ptr<Command> command) { spare_.keep(std::move(command)); }

  /// For an out-of-order queue: all later commands depend on `end`, which itself follows `covered`.
  void raise_barrier(const Completion& end, const std::vector<Completion>& covered);
  void follow_barrier(Command& command) {
    if (has_barrier_.load(std::memory_order_acquire)) add_barriers_to(command);
  }

  const std::shared_ptr<Lane> lane;

private:
  void add_barriers_to(Command& command);

  SpareCommand spare_;
  std::atomic<bool> has_barrier_ = false;
  std::mutex barrier_mutex_;
  std::vector<Completion> barriers_;  ///< More than one only if threads raised them at once.
};

}  // namespace falx
