#pragma once

#include <falx/api.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace falx {

class Lane;
class Task;

/// The end of one command: a ticket of a lane if the command went straight to the backend, and a
/// task if the runtime keeps track of it. With neither, it is complete. Commands that share a task
/// have their place in it as their ticket.
struct FALX_API Completion {
  std::shared_ptr<Lane> lane;
  std::uint64_t ticket = 0;
  std::shared_ptr<Task> task;

  bool is_complete() const;
  void wait() const;
  /// Null if it belongs to no queue.
  Lane* submitted_to() const;

  friend bool operator==(const Completion& a, const Completion& b) {
    return a.lane.get() == b.lane.get() && a.ticket == b.ticket && a.task.get() == b.task.get();
  }
};

}  // namespace falx

template <>
struct std::hash<falx::Completion> {
  std::size_t operator()(const falx::Completion& end) const {
    return end.ticket ^ std::hash<const void*>{}(end.task.get());
  }
};
