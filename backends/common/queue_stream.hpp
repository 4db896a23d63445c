#pragma once

#include "driver_kernel.hpp"

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>

namespace falx::common {

/// The driver's handle on the end of one of its commands.
using Event = std::shared_ptr<void>;
/// What a launch may touch, and so keeps until it is over.
using Lease = std::array<std::shared_ptr<const void>, 2>;

/// A stream on a driver's queue. Commands are retired oldest first, by whichever thread next looks.
class QueueStream : public backend::Stream {
public:
  backend::Ticket copy(void* to, const void* from, std::size_t bytes,
                       std::shared_ptr<backend::Timing> timing) final;
  backend::Ticket fill(void* to, std::span<const std::byte> pattern, std::size_t count,
                       std::shared_ptr<backend::Timing> timing) final;
  backend::Ticket launch(const backend::Launch& launch,
                         std::shared_ptr<backend::Timing> timing) final;
  /// For any other command, such as a kernel of the driver's own.
  backend::Ticket add(const std::function<Event(Lease&)>& enqueue,
                      std::shared_ptr<backend::Timing> timing);

  bool is_complete(backend::Ticket ticket) final;
  void wait(backend::Ticket ticket) final;
  std::vector<std::exception_ptr> take_errors() final;

  /// Null once the command has been retired.
  Event event_of(backend::Ticket ticket);

protected:
  /// In nanoseconds of the device's clock.
  struct Stamps {
    std::uint64_t queued, start, end;
  };

  explicit QueueStream(backend::Device& device) : device_{device} {}
  /// Waits for all commands. It is for the destructor of the derived class.
  void drain();
  /// What the first failed command was, for a message; empty if none has failed.
  std::string first_failure();

private:
  // Each of these four runs after the one before, and throws if the driver refuses it.
  virtual Event enqueue_copy(void* to, const void* from, std::size_t bytes) = 0;
  /// Null, with nothing enqueued, if the driver has no fill for this memory or this pattern.
  virtual Event enqueue_fill(void* to, std::span<const std::byte> pattern, std::size_t bytes) = 0;
  virtual Event enqueue_kernel(const backend::Launch& launch, const StagedAddresses& staged,
                               Lease& lease) = 0;
  virtual Event enqueue_nothing() = 0;
  virtual void flush() = 0;

  /// Empty until the command is over; then 0, or the driver's code for its failure.
  virtual std::optional<int> outcome_of(const Event& event) = 0;
  /// Likewise, but it waits.
  virtual int wait_for(const Event& event) = 0;
  /// The command is retired, though others may still hold its event.
  virtual void forget(const Event& /*event*/) {}
  virtual Stamps stamps_of(const Event& event) = 0;
  virtual std::string describe_failure(int status) const = 0;

  /// Bytes that a kernel reads or writes beside its arguments.
  struct Staged {
    std::shared_ptr<void> memory;
    std::vector<std::byte> on_host;  ///< Empty if the host can use `memory` itself.
  };

  struct Command {
    void add(Event event);

    std::shared_ptr<backend::Timing> timing;
    std::uint64_t submitted = 0;  ///< By the host's clock; only with `timing`.
    Event first{};                ///< Null unless the command took several of the driver's.
    Event last{};
    const DriverKernel* kernel = nullptr;
    Staged data{};
    Staged trap_flag{};
    Lease lease{};
  };

  template <typename Enqueue>
  backend::Ticket submit(std::shared_ptr<backend::Timing> timing, Enqueue enqueue);
  void stage(Command& command, Staged& staged, std::span<const std::byte> data);
  void fill_by_doubling(Command& command, std::byte* to, std::size_t pattern_bytes,
                        std::size_t bytes);

  // These need the lock.
  void retire_finished();
  void retire_oldest(int status);
  void record_timing(const Command& command);

  backend::Device& device_;
  std::mutex mutex_;
  std::deque<Command> pending_;  ///< The front has ticket `retired_ + 1`.
  std::atomic<backend::Ticket> retired_ = 0;
  std::uint64_t last_end_ = 0;
  std::vector<std::exception_ptr> errors_;
  std::string first_failure_;
};

}  // namespace falx::common
