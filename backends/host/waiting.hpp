// How threads wait: they spin briefly, and then sleep.
#pragma once

#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <climits>
#include <cstdint>

namespace falx::host {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Data that different threads write stays this far apart. CPUs fetch cache lines in pairs.
inline constexpr std::size_t thread_spacing = 128;

inline void pause_cpu() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

/// False if `ready` did not become true soon, and the caller should sleep.
template <typename Ready>
bool spin_until(Ready ready) {
  constexpr int polls_per_clock_reading = 16;
  constexpr auto yield_after = 10us;  // The thread that we wait for may need this core.
  constexpr auto give_up_after = 200us;

  if (ready()) return true;
  for (const auto start = Clock::now();;) {
    for (int poll = 0; poll < polls_per_clock_reading; ++poll) {
      pause_cpu();
      if (ready()) return true;
    }
    const auto spent = Clock::now() - start;
    if (spent > give_up_after) return false;
    if (spent > yield_after) sched_yield();
  }
}

/// A place to sleep. Unlike a condition variable it has no lock, and waking nobody is one load.
class Sleepers {
public:
  /// May return early. Whoever makes `ready` true must then call `wake`.
  template <typename Ready>
  void sleep_unless(Ready ready) {
    const std::uint32_t seen = wakes_;
    ++count_;
    if (!ready()) syscall(SYS_futex, &wakes_, FUTEX_WAIT_PRIVATE, seen, nullptr);
    --count_;
  }

  void wake(int at_most = INT_MAX) {
    if (count_ == 0) return;
    ++wakes_;
    syscall(SYS_futex, &wakes_, FUTEX_WAKE_PRIVATE, at_most);
  }

  void reset_after_fork() { count_ = 0; }

private:
  std::atomic<std::uint32_t> wakes_ = 0;
  std::atomic<std::uint32_t> count_ = 0;
};

}  // namespace falx::host
