#pragma once

#include "command.hpp"
#include "tile_shares.hpp"

#include <mutex>

namespace falx::host {

class ThreadPool;
using backend::Ticket;

/// One thread's place in the pool.
struct alignas(thread_spacing) Seat {
  unsigned number = 0;
  Workspace workspace;
};

/// Runs commands in order with no scheduler: whoever completes one starts the next.
///
/// The thread that starts a tiny command runs it alone. Any other command is opened: threads
/// enter, take tiles and leave, and the last to leave after the tiles ran out completes it.
///
/// A queue is never destroyed, only given to the next stream, so threads may look at any queue at
/// any time. Tickets go on counting from one stream to the next.
class CommandQueue {
public:
  explicit CommandQueue(ThreadPool& pool);

  /// From one thread at a time. The payload is copied.
  Ticket submit(const Work& work, std::span<const std::byte> payload, std::size_t alignment,
                std::shared_ptr<backend::Timing> timing);

  Ticket submitted() const { return submitted_; }
  Ticket completed() const { return completed_; }
  bool is_open() const { return (gate_ & gate_open) != 0; }

  /// Works on the open command for a while, but on none after `last`. False if there was none.
  bool help(Seat& seat, Ticket last);

  /// May return early.
  void sleep_until(Ticket ticket);

  std::vector<std::exception_ptr> take_errors();

  /// Frees what the stream made it allocate. All commands must be complete.
  void clear();

  /// Fails the commands that the parent's threads were to run.
  void reset_after_fork();

private:
  static constexpr std::uint32_t gate_open = 1U << 31;

  void let_backlog_shrink(Ticket newest) const;
  Command& unused_command();
  bool claim(Ticket ticket);
  void start(Workspace& workspace, Ticket last);
  std::uint64_t run_alone(Command& command, Workspace& workspace);
  void open(const Command& command, std::uint64_t first_tile);
  bool enter();
  bool run_tiles(Command& command, Seat& seat);
  bool complete(Command& command);

  ThreadPool& pool_;

  // The submitter's side. The list runs from `oldest_` through `current_` to `newest_`.
  Command* oldest_ = new Command;
  Command* newest_ = oldest_;
  Command* spare_ = nullptr;
  std::unique_ptr<Workspace> workspace_ = std::make_unique<Workspace>();
  std::atomic<Ticket> submitted_ = 0;

  // The running command. The gate counts the threads inside it.
  alignas(thread_spacing) std::atomic<std::uint32_t> gate_ = 0;
  Command* current_ = oldest_;
  std::atomic<Clock::rep> busy_time_ = 0;
  std::atomic<Ticket> started_ = 0;
  std::atomic<Ticket> completed_ = 0;
  alignas(thread_spacing) TileShares shares_;

  alignas(thread_spacing) std::atomic<Ticket> wake_at_ = UINT64_MAX;
  Sleepers waiters_;
  std::mutex errors_mutex_;
  std::vector<std::exception_ptr> errors_;
};

}  // namespace falx::host
