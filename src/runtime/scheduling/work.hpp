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

  /// Its command is over.
  virtual void dispose() { delete this; }

  /// The part that a worker does, after the operations. `lane` is null for the runtime's own jobs.
  virtual void run_on_host(Lane* /*lane*/) {}
};

/// Launches that need nothing but their closures. Each is a command of its own, and they share a
/// task, since a program can queue millions.
class PlainLaunches final : public Work {
public:
  /// Whether `added` is one such launch.
  static bool can_hold(std::span<const Operation> added);
  /// False if it is not, or there is no room.
  bool add(std::span<const Operation> added);

private:
  std::byte first_bytes_[128];
  std::pmr::monotonic_buffer_resource closures_{first_bytes_, sizeof first_bytes_,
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

/// For people.
std::string_view name_of(const Operation& operation);

backend::Ticket issue(const Operation& operation, backend::Stream& stream,
                      std::shared_ptr<backend::Timing> timing);

}  // namespace falx
