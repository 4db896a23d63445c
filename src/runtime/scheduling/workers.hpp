// The runtime's own threads. They start when they are first needed and sleep while idle.
#pragma once

#include <falx/api.hpp>

#include <functional>

namespace falx::workers {

/// Runs user code. Up to 64 of these jobs run at once, so they may wait for one another.
void run_host_job(std::function<void()> job);

/// Runs a job that waits for a backend. Such a job never queues behind another.
void run_watcher(std::function<void()> job);

/// Runs a job that waits for a compiler, and then issues what waited for it. It must not throw.
void run_compilation(std::function<void()> job);
/// `fork` does this too. Within such a job it returns at once.
void wait_for_compilations();

/// Runs a job that nothing waits for, after the earlier ones of its kind. It must not throw.
FALX_API void run_in_background(std::function<void()> job);
/// Forgets those that have not started.
void drop_background_jobs();

/// Waits until no job is left, and says whether there was one. On a worker it returns at once.
bool wait_until_idle();

}  // namespace falx::workers
