#include "runtime/scheduling/workers.hpp"

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <thread>

namespace falx::workers {
namespace {

thread_local const void* own_crew = nullptr;

class Pool {
public:
  struct Crew {
    explicit Crew(std::size_t most) : limit(most) {}

    std::size_t limit;
    std::size_t threads = 0;
    std::size_t idle = 0;
    std::atomic<std::size_t> unfinished = 0;
    std::deque<std::function<void()>> jobs;
    std::condition_variable has_job;
    std::condition_variable is_idle;
  };

  Crew host{64};
  Crew watchers{SIZE_MAX};
  Crew compilations{16};
  Crew background{1};

  void post(Crew& crew, std::function<void()> job) {
    std::unique_lock lock(mutex_);
    crew.jobs.push_back(std::move(job));
    ++unfinished_;
    ++crew.unfinished;
    if (crew.jobs.size() > crew.idle && crew.threads < crew.limit) hire(crew);
    lock.unlock();
    crew.has_job.notify_one();
  }

  void drop_jobs(Crew& crew) {
    const std::lock_guard lock(mutex_);
    unfinished_ -= crew.jobs.size();
    crew.unfinished -= crew.jobs.size();
    crew.jobs.clear();
    all_finished_.notify_all();
  }

  bool wait_until_idle() {
    std::unique_lock lock(mutex_);
    const bool was_busy = unfinished_ != 0;
    all_finished_.wait(lock, [this] { return unfinished_ == 0; });
    return was_busy;
  }

  void wait_for(Crew& crew) {
    if (own_crew == &crew || crew.unfinished == 0) return;
    std::unique_lock lock(mutex_);
    crew.is_idle.wait(lock, [&] { return crew.unfinished == 0; });
  }

private:
  void hire(Crew& crew) {
    try {
      std::thread([this, &crew] { work(crew); }).detach();
      ++crew.threads;
      ++crew.idle;
    } catch (const std::system_error&) {
      if (crew.threads == 0) throw;  // Otherwise the job waits for one of the threads there are.
    }
  }

  void work(Crew& crew) {
    own_crew = &crew;
    pthread_setname_np(pthread_self(), "falx-runtime");
    std::unique_lock lock(mutex_);
    while (true) {
      crew.has_job.wait(lock, [&] { return !crew.jobs.empty(); });
      --crew.idle;
      auto job = std::move(crew.jobs.front());
      crew.jobs.pop_front();
      lock.unlock();
      job();
      job = nullptr;
      lock.lock();
      ++crew.idle;
      if (--crew.unfinished == 0) crew.is_idle.notify_all();
      if (--unfinished_ == 0) all_finished_.notify_all();
    }
  }

  std::mutex mutex_;
  std::size_t unfinished_ = 0;
  std::condition_variable all_finished_;
};

/// Never destroyed. A forked child has none of its parent's threads, so it takes a new one.
Pool& pool() {
  static Pool* current = [] {
    pthread_atfork(wait_for_compilations, nullptr, [] { current = new Pool; });
    return new Pool;
  }();
  return *current;
}

}  // namespace

void run_host_job(std::function<void()> job) { pool().post(pool().host, std::move(job)); }
void run_watcher(std::function<void()> job) { pool().post(pool().watchers, std::move(job)); }
void run_compilation(std::function<void()> job) {
  pool().post(pool().compilations, std::move(job));
}
void wait_for_compilations() { pool().wait_for(pool().compilations); }
void run_in_background(std::function<void()> job) {
  pool().post(pool().background, std::move(job));
}
void drop_background_jobs() { pool().drop_jobs(pool().background); }
bool wait_until_idle() { return own_crew == nullptr && pool().wait_until_idle(); }

}  // namespace falx::workers
