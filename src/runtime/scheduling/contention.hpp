// Threads that keep colliding on a lock spend more time waking each other than working. They get
// more done by taking turns, each for many commands.
#pragma once

#include <mutex>

namespace falx::contention {

/// Locks `mutex`, and notes whether this thread had to wait.
std::unique_lock<std::mutex> lock(std::mutex& mutex);

/// Sleeps briefly if this thread has just had to wait many times. No lock may be held.
void give_way();

}  // namespace falx::contention
