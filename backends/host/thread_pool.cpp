#include "thread_pool.hpp"

#include "runtime/error.hpp"

#include <pthread.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <functional>
#include <thread>
#include <utility>

namespace falx::host {
namespace {

constexpr std::size_t worker_stack_bytes = 64 << 20;

// How often the stand-in looks. Each look interrupts a busy core, so it looks less often while
// waiting threads do come.
constexpr Clock::duration shortest_watch = 200us;
constexpr Clock::duration longest_watch = 2ms;

/// Returns an errno value. Signals sent to the process stay with the program's own threads.
int start_thread(std::function<void()> body) {
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int kept : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF})
    sigdelset(&blocked, kept);

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, worker_stack_bytes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setsigmask_np(&attributes, &blocked);

  using Body = std::function<void()>;
  const auto run = [](void* passed) -> void* {
    pthread_setname_np(pthread_self(), "falx-worker");
    (*std::unique_ptr<Body>{static_cast<Body*>(passed)})();
    return nullptr;
  };
  pthread_t thread;
  auto* passed = new Body{std::move(body)};
  const int error = pthread_create(&thread, &attributes, run, passed);
  pthread_attr_destroy(&attributes);
  if (error != 0) delete passed;
  return error;
}

std::unique_ptr<Seat[]> make_seats(unsigned count) {
  auto seats = std::make_unique<Seat[]>(count);
  for (unsigned number = 0; number < count; ++number) seats[number].number = number;
  return seats;
}

}  // namespace

ThreadPool::ThreadPool(unsigned size) : size_(size), seats_(make_seats(size)) {}

CommandQueue& ThreadPool::acquire_queue() {
  const std::scoped_lock lock{mutex_};
  if (free_queues_.empty()) return (entries_ = new Entry{CommandQueue{*this}, entries_})->queue;
  CommandQueue& queue = *free_queues_.back();
  free_queues_.pop_back();
  return queue;
}

void ThreadPool::release_queue(CommandQueue& queue) {
  queue.clear();
  const std::scoped_lock lock{mutex_};
  free_queues_.push_back(&queue);
}

void ThreadPool::start_missing_threads() {
  const std::scoped_lock lock{mutex_};
  for (; thread_count_ < size_; ++thread_count_) {
    const int error = start_thread([this, number = thread_count_] {
      if (number == 0) be_stand_in();
      be_worker(seats_[number]);
    });
    if (error == 0) continue;
    fail(sycl::errc::runtime,
         text("the host device could start only ", thread_count_, " of its ", size_,
              " threads: ", std::strerror(error), ". Ask for fewer with FALX_THREADS."));
  }
  started_ = true;
}

void ThreadPool::announce(std::uint64_t tiles) {
  ++announcements_;
  workers_.wake(std::min<std::uint64_t>(tiles, size_));
  stand_in_.wake();
}

/// A waiter works only on what it waits for: another kernel could be waiting for it in turn.
void ThreadPool::wait(CommandQueue& queue, Ticket ticket) {
  const auto done = [&] { return queue.completed() >= ticket; };
  while (!done()) {
    if (seat_0_taken_.exchange(true)) {
      queue.sleep_until(ticket);
      continue;
    }
    waiter_seen_.store(true, std::memory_order_relaxed);
    while (spin_until([&] { return done() || queue.is_open(); }) && !done())
      queue.help(seats_[0], ticket);
    seat_0_taken_.store(false, std::memory_order_release);

    // Only until the next command starts, when there may be tiles again.
    const Ticket running = queue.completed() + 1;
    if (running <= ticket && !queue.is_open()) queue.sleep_until(running);
  }
}

template <typename Test>
bool ThreadPool::any_queue(Test test) const {
  for (const Entry* entry = entries_; entry != nullptr; entry = entry->next)
    if (test(entry->queue)) return true;
  return false;
}

bool ThreadPool::help_all(Seat& seat) {
  bool helped = false;
  for (Entry* entry = entries_; entry != nullptr; entry = entry->next)
    helped |= entry->queue.help(seat, UINT64_MAX);
  return helped;
}

/// False if there was no work, and none was announced in a brief spin.
bool ThreadPool::work_or_spin(Seat& seat, std::uint64_t announcements) {
  return help_all(seat) || spin_until([&] { return announcements_ != announcements; });
}

void ThreadPool::be_worker(Seat& seat) {
  for (;;) {
    const std::uint64_t seen = announcements_;
    if (!work_or_spin(seat, seen)) workers_.sleep_unless([&] { return announcements_ != seen; });
  }
}

void ThreadPool::be_stand_in() {
  const auto is_busy = [](const CommandQueue& queue) {
    return queue.completed() < queue.submitted();
  };
  for (Clock::duration watch = shortest_watch;;) {
    const std::uint64_t seen = announcements_;
    std::this_thread::sleep_for(watch);
    watch = waiter_seen_.exchange(false) || seat_0_taken_ ? std::min(2 * watch, longest_watch)
                                                          : shortest_watch;

    if (find_neglected_queue() && !seat_0_taken_.exchange(true)) {
      while (any_queue(is_busy) && work_or_spin(seats_[0], announcements_)) continue;
      seat_0_taken_ = false;
    }
    stand_in_.sleep_unless(
        [&] { return announcements_ != seen || any_queue(std::mem_fn(&CommandQueue::is_open)); });
  }
}

/// While commands both arrive and complete, the submitter is using the core of seat 0.
bool ThreadPool::find_neglected_queue() {
  bool found = false;
  for (Entry* entry = entries_; entry != nullptr; entry = entry->next) {
    const CommandQueue& queue = entry->queue;
    const Ticket submitted = std::exchange(entry->submitted, queue.submitted());
    const Ticket completed = std::exchange(entry->completed, queue.completed());
    const bool was_busy = completed < submitted;
    found |= was_busy && queue.is_open() &&
             (submitted == entry->submitted || completed == entry->completed);
  }
  return found;
}

void ThreadPool::reset_after_fork() {
  // The parent's threads may have been changing their workspaces, so those are not even freed.
  std::construct_at(&seats_, make_seats(size_));
  started_ = seat_0_taken_ = false;
  thread_count_ = 0;
  workers_.reset_after_fork();
  stand_in_.reset_after_fork();
  for (Entry* entry = entries_; entry != nullptr; entry = entry->next)
    entry->queue.reset_after_fork();
}

}  // namespace falx::host
