// What a command does, once it has been checked.
#pragma once

#include <falx/command_group.hpp>

#include "runtime/backend_interop.hpp"
#include "runtime/streams/stream_log.hpp"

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

/// One launch with its closure. It is small, since a program can queue millions.
class LoneLaunch final : public Work {
public:
  static bool can_hold(const backend::Launch& launch);

  explicit LoneLaunch(backend::Launch launch);

private:
  alignas(std::max_align_t) std::array<std::byte, 128> closure_;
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
