#include "runtime/commands/command.hpp"

#include <sycl/interop_handle.hpp>

#include "runtime/interop/session.hpp"
#include "runtime/memory/relay.hpp"
#include "runtime/private.hpp"
#include "runtime/scheduling/lane.hpp"

namespace falx {

constinit thread_local Command* capturing_command = nullptr;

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

void Command::reset() {
  host_task.reset();
  clear();
  action = nullptr;
  kernel_name = {};
  dependencies.clear();
  requirements.clear();
  bindings.clear();
  bound_buffers.clear();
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
