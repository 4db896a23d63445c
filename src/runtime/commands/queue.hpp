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
  void give_back(std::unique_ptr<Command> command);

  const std::shared_ptr<Lane> lane;

private:
  std::atomic<Command*> spare_ = nullptr;
};

}  // namespace falx
