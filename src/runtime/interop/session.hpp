#pragma once

#include "runtime/commands/command.hpp"
#include "runtime/interop/memory.hpp"

namespace falx {

/// The driver's objects that one host task has asked for.
class NativeSession {
public:
  NativeSession(Command& command, Lane& lane) : command_(command), lane_(lane) {}

  DeviceState& device() const;
  Lane& lane() const { return lane_; }
  const Command& command() const { return command_; }
  /// Throws errc::backend_mismatch unless the queue is of `wanted`.
  backend::Interop& interop(sycl::backend wanted) const;

  void* queue(backend::Interop& interop);
  void* memory(const AccessorHandle& accessor);

  /// Waits for what the task left on the queue, and takes back the memory that it could write.
  void finish();

private:
  struct Loan {
    native::NativeCopy copy;
    bool written = false;
  };

  Command& command_;
  Lane& lane_;
  std::mutex mutex_;  ///< A host task may start threads.
  backend::Native queue_;
  std::vector<Loan> loans_;
};

}  // namespace falx
