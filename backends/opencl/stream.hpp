#pragma once

#include "device.hpp"
#include "staging.hpp"

#include <atomic>
#include <deque>

namespace falx::opencl {

class Kernel;

/// An in-order command queue. Commands are retired oldest first, by whichever thread next looks.
class Stream final : public backend::Stream {
public:
  Stream(const Device& device, bool profiling);
  /// On the user's queue. If that is not in order, a barrier follows each command.
  Stream(const Device& device, Owned<cl_command_queue> queue, bool in_order);
  ~Stream() override;

  cl_command_queue queue() const { return queue_.get(); }
  /// Null once the command has been retired.
  Owned<cl_event> event_of(backend::Ticket ticket);

  backend::Ticket copy(void* to, const void* from, std::size_t bytes,
                       std::shared_ptr<backend::Timing> timing) override;
  backend::Ticket fill(void* to, std::span<const std::byte> pattern, std::size_t count,
                       std::shared_ptr<backend::Timing> timing) override;
  backend::Ticket launch(const backend::Launch& launch,
                         std::shared_ptr<backend::Timing> timing) override;

  bool is_complete(backend::Ticket ticket) override;
  void wait(backend::Ticket ticket) override;
  std::vector<std::exception_ptr> take_errors() override;

private:
  struct Command {
    explicit Command(std::shared_ptr<backend::Timing> timing);

    std::shared_ptr<backend::Timing> timing;
    std::uint64_t submitted;  ///< By the host's clock; only with `timing`.
    Owned<cl_event> first;    ///< Null unless the command took several of OpenCL's.
    Owned<cl_event> last;
    const Kernel* kernel = nullptr;
    StagingPool::Block data;
    StagingPool::Block trap_flag;
  };

  StagingPool::Block stage(std::span<const std::byte> data);
  Owned<cl_event> enqueue_copy(void* to, const void* from, std::size_t bytes);
  void keep_order();
  Owned<cl_event> enqueue_nothing();
  void fill_by_doubling(Command& command, std::byte* to, std::span<const std::byte> pattern,
                        std::size_t bytes);
  template <typename Enqueue>
  backend::Ticket submit(std::shared_ptr<backend::Timing> timing, Enqueue enqueue);

  // These need the lock.
  void retire_finished();
  void retire_oldest(cl_int status);
  void record_timing(const Command& command);

  const Device& device_;
  Owned<cl_command_queue> queue_;
  bool in_order_ = true;

  std::mutex mutex_;
  StagingPool staging_;
  std::deque<Command> pending_;  ///< The front has ticket `retired_ + 1`.
  std::atomic<backend::Ticket> retired_ = 0;
  std::uint64_t last_end_ = 0;
  std::vector<std::exception_ptr> errors_;
};

}  // namespace falx::opencl
