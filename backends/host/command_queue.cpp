#include "command_queue.hpp"

#include "runtime/clock.hpp"
#include "runtime/error.hpp"
#include "thread_pool.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace falx::host {
namespace {

/// Less work than this is done before another thread could have helped much.
constexpr Nanoseconds tiny = 3us;
/// A command that was expected to be tiny goes to the pool after this long.
constexpr Nanoseconds overdue = 10us;

// A thread looks at the other queues after this long, or this many tiny commands.
constexpr auto time_slice = 1ms;
constexpr Ticket longest_run_of_tiny_commands = 256;

constexpr Ticket longest_backlog = 4096;

bool is_tiny(const Work& work) { return !work.may_wait && work.estimate && *work.estimate < tiny; }

}  // namespace

CommandQueue::CommandQueue(ThreadPool& pool) : pool_(pool), shares_(pool.size()) {}

Ticket CommandQueue::submit(const Work& work, std::span<const std::byte> payload,
                            std::size_t alignment, std::shared_ptr<backend::Timing> timing) {
  pool_.start_threads();
  Command& command = unused_command();
  command.set_payload(payload, alignment);
  command.work = work;
  command.timing = std::move(timing);
  const Ticket ticket = command.ticket = newest_->ticket + 1;
  newest_ = newest_->next = std::exchange(spare_, nullptr);

  submitted_ = ticket;
  if (completed_ == ticket - 1 && claim(ticket)) start(*workspace_, ticket);
  if (ticket % (longest_backlog / 4) == 0) let_backlog_shrink(ticket);
  return ticket;
}

/// Keeps the list short. A kernel may be waiting for the submitter, so this gives up on one that
/// does not end.
void CommandQueue::let_backlog_shrink(Ticket newest) const {
  constexpr auto patience = 50ms;
  Ticket seen = completed_;
  for (auto since = Clock::now();
       newest - seen > longest_backlog && Clock::now() - since < patience;) {
    std::this_thread::sleep_for(100us);
    if (const Ticket now = completed_; std::exchange(seen, now) != now) since = Clock::now();
  }
}

/// The last completed command stays in the list, since the next is found through it.
Command& CommandQueue::unused_command() {
  if (spare_ == nullptr)
    spare_ = oldest_->ticket < completed_ ? std::exchange(oldest_, oldest_->next) : new Command;
  return *spare_;
}

/// The submitter of a command and the completer of the one before may both find it ready.
bool CommandQueue::claim(Ticket ticket) {
  Ticket previous = ticket - 1;
  return started_.compare_exchange_strong(previous, ticket);
}

/// Starts the claimed command, and goes on for as long as commands are tiny, up to `last`.
void CommandQueue::start(Workspace& workspace, Ticket last) {
  do {
    Command& command = *(current_ = current_->next);
    command.prepare();
    if (command.timing) command.timing->start = timestamp();
    busy_time_.store(0, std::memory_order_relaxed);
    const bool alone = command.ticket <= last && command.work.tiles > 0 && is_tiny(command.work);
    const std::uint64_t done = alone ? run_alone(command, workspace) : 0;
    if (done < command.work.tiles) return open(command, done);
  } while (complete(*current_));
}

/// Returns how many tiles it ran. A kernel's time can depend on its arguments, so this starts with
/// a few tiles and watches the clock.
std::uint64_t CommandQueue::run_alone(Command& command, Workspace& workspace) {
  const std::uint64_t tiles = command.work.tiles;
  if (command.work.cost == nullptr) {
    command.run(workspace, 0, tiles);
    return tiles;
  }
  const auto began = Clock::now();
  Clock::duration spent{};
  std::uint64_t done = 0;
  for (std::uint64_t step = tiles / pool_.size() / 4 + 1; done < tiles && spent < overdue;
       step *= 8) {
    const std::uint64_t first = std::exchange(done, std::min(done + step, tiles));
    command.run(workspace, first, done);
    spent = Clock::now() - began;
  }
  workspace.flush_updates();
  busy_time_.store(spent.count(), std::memory_order_relaxed);
  if (spent >= overdue) command.work.estimate.reset();
  return done;
}

void CommandQueue::open(const Command& command, std::uint64_t first_tile) {
  shares_.deal(command.work, first_tile);
  const std::uint64_t tiles = command.work.tiles - first_tile;
  gate_ = gate_open;
  pool_.announce(tiles);
}

bool CommandQueue::enter() {
  for (std::uint32_t gate = gate_; (gate & gate_open) != 0;)
    if (gate_.compare_exchange_weak(gate, gate + 1)) return true;
  return false;
}

bool CommandQueue::help(Seat& seat, Ticket last) {
  if (!enter()) return false;
  Command& command = *current_;
  if (command.ticket <= last && run_tiles(command, seat)) gate_ &= ~gate_open;
  if (--gate_ != 0) return true;

  last = std::min(last, command.ticket + longest_run_of_tiny_commands);
  if (complete(command)) start(seat.workspace, last);
  return true;
}

/// True if no tiles are left to take, false if the time slice ended first.
bool CommandQueue::run_tiles(Command& command, Seat& seat) {
  const auto began = Clock::now();
  Clock::duration spent{};
  unsigned emptied = 0;
  while (emptied < shares_.count() && spent < time_slice) {
    const TileRange range = shares_.take((seat.number + emptied) % shares_.count());
    if (range.empty()) {
      ++emptied;
      continue;
    }
    command.run(seat.workspace, range.first, range.last);
    spent = Clock::now() - began;
  }
  seat.workspace.flush_updates();
  busy_time_.fetch_add(spent.count(), std::memory_order_relaxed);
  return emptied == shares_.count();
}

/// True if the caller has claimed the next command, and must start it.
bool CommandQueue::complete(Command& command) {
  command.finish(Clock::duration{busy_time_.load(std::memory_order_relaxed)});
  if (command.timing) std::exchange(command.timing, nullptr)->end = timestamp();
  if (std::exception_ptr failure = command.take_failure()) {
    const std::scoped_lock lock{errors_mutex_};
    errors_.push_back(std::move(failure));
  }

  const Ticket ticket = command.ticket;
  completed_ = ticket;
  if (ticket >= wake_at_) {
    wake_at_ = UINT64_MAX;
    waiters_.wake();
  }
  return submitted_ > ticket && claim(ticket + 1);
}

void CommandQueue::sleep_until(Ticket ticket) {
  waiters_.sleep_unless([&] {
    Ticket earliest = wake_at_;
    while (!wake_at_.compare_exchange_weak(earliest, std::min(earliest, ticket))) continue;
    return completed_ >= ticket;
  });
}

std::vector<std::exception_ptr> CommandQueue::take_errors() {
  const std::scoped_lock lock{errors_mutex_};
  return std::exchange(errors_, {});
}

void CommandQueue::clear() {
  while (oldest_ != newest_) delete std::exchange(oldest_, oldest_->next);
  workspace_ = std::make_unique<Workspace>();
  take_errors();
}

void CommandQueue::reset_after_fork() {
  std::construct_at(&errors_mutex_);
  waiters_.reset_after_fork();
  if (completed_ == newest_->ticket) return;

  // The old commands and workspace may be half-written, so they are left where they are.
  const Ticket last = newest_->ticket;
  oldest_ = newest_ = current_ = new Command;
  submitted_ = started_ = completed_ = newest_->ticket = last;
  std::construct_at(&workspace_, std::make_unique<Workspace>());
  gate_ = 0;
  errors_.push_back(std::make_exception_ptr(sycl::exception{
      sycl::errc::runtime,
      "falx: the process forked while this queue had unfinished commands, and the child does not "
      "run them. Wait for the queue before calling fork."}));
}

}  // namespace falx::host
