// Threads that keep colliding on a lock spend more time waking each other than working. They get
// more done by taking turns, each for many commands.
#pragma once

#include <mutex>

namespace falx::contention {

/// Notes the collisions on one mutex.
class Watch {
public:
  std::unique_lock<std::mutex> lock(std::mutex& mutex);

private:
  const void* last_waiter_ = nullptr;
};

/// Sleeps briefly if this thread does nothing but submit, and keeps colliding. No lock may be held.
void give_way();

}  // namespace falx::contention
