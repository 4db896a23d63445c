#include "runtime/commands/command.hpp"

#include <sycl/interop_handle.hpp>

#include "runtime/interop/session.hpp"
#include "runtime/memory/relay.hpp"
#include "runtime/private.hpp"
#include "runtime/scheduling/lane.hpp"

#include <cstring>

namespace falx {

constinit thread_local Command* capturing_command = nullptr;

namespace {
constinit SpareCommand disposed;  ///< By a task, which does not know its queue.
}

std::unique_ptr<Command> Command::make() {
  std::unique_ptr<Command> command = disposed.take();
  return command ? std::move(command) : std::make_unique<Command>();
}

void Command::dispose() { disposed.keep(std::unique_ptr<Command>(this)); }

Command::Requirement* Command::requirement_for(const Access* access) {
  for (Requirement& requirement : requirements) {
    if (requirement.accessor.access() == access) return &requirement;
  }
  return nullptr;
}

void Command::run_on_host(Lane* lane) {
  for (const Operation& operation : relayed)
    relay(operation, requirements.empty() ? nullptr : &lane->device());
  if (!host_task) return;
  NativeSession session(*this, *lane);
  host_task->run(Private::make<sycl::interop_handle>(session));
  session.finish();
}

std::span<std::byte> Command::store(const void* data, std::size_t bytes, std::size_t alignment) {
  void* copy = std::memcpy(arena_.allocate(bytes, alignment), data, bytes);
  return {static_cast<std::byte*>(copy), bytes};
}

std::unique_ptr<PlainLaunches> Command::copy_plain_launch() const {
  if (!requirements.empty() || !resources.empty() || may_print() || foreign_kernel || bundle ||
      !PlainLaunches::can_hold(operations))
    return nullptr;
  auto launches = std::make_unique<PlainLaunches>();
  launches->add(operations);
  return launches;
}

void Command::reset() {
  host_task.reset();
  operations.clear();
  mutexes.clear();
  resources.clear();
  stream_logs.clear();
  print_log = nullptr;
  arena_.release();
  action = nullptr;
  kernel_name = {};
  dependencies.clear();
  requirements.clear();
  bindings.clear();
  bound_buffers.clear();
  views.clear();
  arguments.clear();
  foreign_kernel.reset();
  relayed.clear();
  local_bytes = 0;
  is_barrier = false;
  bundle.reset();
  constants.clear();
  kernel_constants = nullptr;
}

}  // namespace falx
