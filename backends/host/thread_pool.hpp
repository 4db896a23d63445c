#pragma once

#include "command_queue.hpp"

#include <mutex>
#include <vector>

namespace falx::host {

/// The threads that all streams share. It is never destroyed.
///
/// There is one seat for each core. Workers hold all but seat 0, which is for a thread that waits:
/// it has a core anyway, and it sees its result soonest. When commands stand open and nobody comes
/// to wait, a stand-in takes that seat.
class ThreadPool {
public:
  explicit ThreadPool(unsigned size);

  unsigned size() const { return size_; }

  CommandQueue& acquire_queue();
  void release_queue(CommandQueue& queue);

  void start_threads() {
    if (!started_.load(std::memory_order_acquire)) start_missing_threads();
  }

  /// Tells the threads that a command with this many tiles has opened.
  void announce(std::uint64_t tiles);

  void wait(CommandQueue& queue, Ticket ticket);

  // Held across fork, so that the child finds the lists whole.
  void lock() { mutex_.lock(); }
  void unlock() { mutex_.unlock(); }
  void reset_after_fork();

private:
  struct Entry {
    CommandQueue queue;
    Entry* next;
    // What the stand-in saw at its last look.
    alignas(thread_spacing) Ticket submitted = 0;
    Ticket completed = 0;
  };

  void start_missing_threads();
  [[noreturn]] void be_worker(Seat& seat);
  [[noreturn]] void be_stand_in();
  bool help_all(Seat& seat);
  bool work_or_spin(Seat& seat, std::uint64_t announcements);
  bool find_neglected_queue();
  template <typename Test>
  bool any_queue(Test test) const;

  const unsigned size_;
  std::unique_ptr<Seat[]> seats_;
  std::atomic<Entry*> entries_ = nullptr;  ///< Only ever grows.
  std::atomic<bool> started_ = false;

  std::mutex mutex_;
  std::vector<CommandQueue*> free_queues_;
  unsigned thread_count_ = 0;

  alignas(thread_spacing) std::atomic<std::uint64_t> announcements_ = 0;
  Sleepers workers_;
  Sleepers stand_in_;

  alignas(thread_spacing) std::atomic<bool> seat_0_taken_ = false;
  std::atomic<bool> waiter_seen_ = false;
};

}  // namespace falx::host
