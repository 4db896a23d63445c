#include "runtime/scheduling/shutdown.hpp"

#include "runtime/scheduling/lane.hpp"
#include "runtime/scheduling/workers.hpp"

#include <unistd.h>

#include <cstdlib>

namespace falx {
namespace {

const pid_t loading_process = getpid();

/// Commands behind a host accessor that is still alive never run, and are not waited for.
void finish_work() {
  if (getpid() != loading_process) return;  // A forked child lacks the threads that do the work.
  bool more = true;
  while (more) {
    workers::drop_background_jobs();
    more = workers::wait_until_idle();
    for (const auto& lane : Lane::all()) lane->wait_for_issued();
  }
}

// A driver also makes statics when it first builds a kernel, and those die before any handler that
// was registered earlier. The main thread's thread-local objects die before all of them.
[[gnu::constructor]] void finish_work_before_statics_die() {
  struct AtThreadExit {
    ~AtThreadExit() { finish_work(); }
  };
  if (gettid() == getpid()) {
    static thread_local const AtThreadExit main_thread;
  }
}

}  // namespace

void finish_work_at_exit() { std::atexit(finish_work); }

}  // namespace falx
