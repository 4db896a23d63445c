// What a command does, once it has been checked.
#pragma once

#include <falx/command_group.hpp>

#include "runtime/backend_interop.hpp"
#include "runtime/streams/stream_log.hpp"

#include <memory_resource>
#include <mutex>
#include <variant>
#include <vector>

namespace falx {

struct Copy {
  void* to;
  const void* from;
  std::size_t bytes;
};

struct Fill {
  void* to;
  std::span<const std::byte> pattern;
  std::size_t count;
};

struct Prefetch {
  const void* memory;
  std::size_t bytes;
};

/// Of a kernel that the driver has built.
struct DriverLaunch {
  backend::Interop& interop;
  backend::NativeLaunch launch;
};

using Operation = std::variant<Copy, Fill, Prefetch, backend::Launch, DriverLaunch>;

/// Operations for a device, or a host task, with the data that they use.
class Work {
public:
  virtual ~Work() = default;

  std::vector<Operation> operations;
  std::vector<std::mutex*> mutexes;  ///< The program's, to be held while the work runs.
  std::vector<std::shared_ptr<const void>> resources;  ///< Released when the command completes.
  std::vector<StreamLog> stream_logs;    ///< Printed after the operations, before it completes.
  const StreamLog* print_log = nullptr;  ///< Likewise: its lane's, if a kernel may call printf.

  bool may_print() const { return !stream_logs.empty() || print_log != nullptr; }

  /// The part that a worker does, after the operations. `lane` is null for the runtime's own jobs.
  virtual void run_on_host(Lane* /*lane*/) {}

  /// It lasts as long as this does.
  std::pmr::memory_resource* memory() { return &arena_; }
  /// A copy of a closure or a pattern in that memory.
  std::span<std::byte> store(const void* data, std::size_t bytes, std::size_t alignment);

protected:
  /// Keeps the memory, so that the next command need not allocate.
  void clear();

private:
  std::byte first_bytes_[512];
  std::pmr::monotonic_buffer_resource arena_{first_bytes_, sizeof first_bytes_,
                                             std::pmr::new_delete_resource()};
};

/// A job of the runtime's own, for a worker.
class HostJob final : public Work {
public:
  explicit HostJob(std::function<void()> job) : job_(std::move(job)) {}
  void run_on_host(Lane* /*lane*/) override { job_(); }

private:
  std::function<void()> job_;
};

backend::Ticket issue(const Operation& operation, backend::Stream& stream,
                      std::shared_ptr<backend::Timing> timing);

}  // namespace falx
