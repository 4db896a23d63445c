// A command while its group records it.
#pragma once

#include "runtime/backend_interop.hpp"
#include "runtime/kernels/specialization_values.hpp"
#include "runtime/scheduling/work.hpp"

#include <atomic>
#include <memory_resource>

namespace falx {

class ForeignKernel;

struct Command : Work {
  struct Requirement {
    AccessorHandle accessor;
    bool on_host = false;  ///< For update_host. A host task has all its buffers there.
  };

  /// An accessor within a closure, whose address is written there on submission.
  struct Binding {
    const Access* access;
    void* address_slot;
  };

  /// Of a kernel that is not written in SYCL. That of an accessor has no value yet.
  struct Argument {
    backend::NativeArgument given;
    AccessorHandle accessor{};
  };

  const char* action = nullptr;
  std::string_view kernel_name;  ///< Of the first kernel.
  std::vector<Completion> dependencies;
  std::vector<Requirement> requirements;
  std::vector<Binding> bindings;
  std::vector<Extent> bound_buffers;
  std::vector<backend::View> views;
  std::vector<Argument> arguments;
  /// Its launch is added on submission, since arguments may be set until then.
  std::shared_ptr<const ForeignKernel> foreign_kernel;
  LaunchShape foreign_shape;
  std::vector<Operation> relayed;  ///< In place of `operations`; a worker does them.
  std::unique_ptr<HostTask> host_task;
  std::size_t local_bytes = 0;
  bool is_barrier = false;

  // A group has one of these at most.
  std::shared_ptr<const BundleState> bundle;
  SpecializationValues constants;
  SpecializationValues* kernel_constants = nullptr;  ///< Waiting for the next kernel to be added.

  // What was copied into the closure that is being captured.
  std::vector<AccessorHandle*> captured;
  bool captured_local_accessor = false;

  /// The one that was last disposed of, with its memory, or else a new one.
  static std::unique_ptr<Command> make();
  void dispose() override;

  void run_on_host(Lane* lane) override;
  Requirement* requirement_for(const Access* access);
  /// Makes it as new, but keeps its memory.
  void reset();
  /// Null if there is more to this command than a launch.
  std::unique_ptr<PlainLaunches> copy_plain_launch() const;

  /// It lasts as long as this does.
  std::pmr::memory_resource* memory() { return &arena_; }
  /// A copy of a closure or a pattern in that memory.
  std::span<std::byte> store(const void* data, std::size_t bytes, std::size_t alignment);

private:
  std::byte first_bytes_[512];
  std::pmr::monotonic_buffer_resource arena_{first_bytes_, sizeof first_bytes_,
                                             std::pmr::new_delete_resource()};
};

/// Keeps one command with its memory, so that the next need not allocate.
class SpareCommand {
public:
  /// Null if there is none.
  std::unique_ptr<Command> take() { return std::unique_ptr<Command>(kept_.exchange(nullptr)); }
  void keep(std::unique_ptr<Command> command) {
    command->reset();
    delete kept_.exchange(command.release());
  }

private:
  std::atomic<Command*> kept_ = nullptr;
};

/// The command whose closure this thread is copying, if any.
extern constinit thread_local Command* capturing_command;

}  // namespace falx
