#include "runtime/scheduling/task.hpp"
#include "runtime/clock.hpp"

#include "runtime/scheduling/lane.hpp"
#include "runtime/scheduling/workers.hpp"
#include "runtime/trace.hpp"

#include <algorithm>

namespace falx {
namespace {

thread_local bool retiring = false;

}  // namespace

bool Completion::is_complete() const {
  if (task) return task->is_complete(ticket);
  return !lane || lane->is_complete(ticket);
}

void Completion::wait() const {
  if (task) {
    task->wait(ticket);
  } else if (lane) {
    lane->wait(ticket);
  }
}

Lane* Completion::submitted_to() const { return task ? task->lane() : lane.get(); }

Task::Task(Kind kind, std::shared_ptr<Lane> lane, std::unique_ptr<Work> work,
           std::vector<Completion> dependencies)
    : kind_(kind),
      lane_(std::move(lane)),
      work_(std::move(work)),
      dependencies_(std::move(dependencies)) {
  for (const Completion& dependency : dependencies_) note_upstream(dependency);
}

void Task::note_upstream(const Completion& dependency) {
  const auto note = [this](const std::shared_ptr<Lane>& lane) {
    const auto is_same = [&](const std::weak_ptr<Lane>& known) { return known.lock() == lane; };
    if (!lane || lane == lane_ || lane->is_closed()) return;
    if (std::ranges::none_of(upstream_, is_same)) upstream_.push_back(lane);
  };
  if (!dependency.task) return note(dependency.lane);
  note(dependency.task->lane_);
  for (const auto& lane : dependency.task->upstream_) note(lane.lock());
}

void Task::depend_on(Completion dependency) {
  const bool repeated = !dependencies_.empty() && dependencies_.back() == dependency;
  if (!repeated && (dependency.task || dependency.lane)) {
    note_upstream(dependency);
    dependencies_.push_back(std::move(dependency));
  }
}

void Task::enable_profiling() {
  profile_ = std::make_shared<Profile>();
  profile_->submitted = timestamp();
}

void Task::start() {
  if (!dependencies_allow()) return;
  Tasks ready;
  const std::exception_ptr error = run(ready);
  resume(std::move(ready));
  if (error) std::rethrow_exception(error);
}

void Task::resume(Tasks tasks) {
  // A list and not recursion, because a chain of held tasks has no bound.
  while (!tasks.empty()) {
    for (const auto& task : std::exchange(tasks, {})) {
      if (!task->dependencies_allow()) continue;
      if (const auto error = task->run(tasks)) task->lane_->errors().add(error);
    }
  }
}

bool Task::dependencies_allow() {
  for (; dependencies_met_ < dependencies_.size(); ++dependencies_met_) {
    // Once parked, the task belongs to another thread, which may retire it at any moment.
    if (!allows(Completion(dependencies_[dependencies_met_]))) return false;
  }
  return has_turn_to_print();
}

/// Only a task whose dependencies are met joins the line, so none waits for one that cannot run.
bool Task::has_turn_to_print() {
  if (!work_ || work_->print_log == nullptr || std::exchange(is_queued_for_print_log_, true))
    return true;
  const auto before = lane_->queue_for_print_log(shared_from_this());
  return !before || !before->park_unless_settled(shared_from_this());
}

bool Task::allows(const Completion& dependency) {
  Lane* lane = dependency.lane.get();
  backend::Ticket ticket = dependency.ticket;
  if (Task* earlier = dependency.task.get()) {
    if (!earlier->is_settled() && earlier->park_unless_settled(shared_from_this())) return false;
    if (earlier->stage_ == Stage::done) return true;
    lane = earlier->lane_.get();
    ticket = earlier->ticket(dependency.ticket);
  }
  if (lane == nullptr || (kind_ == Kind::device && lane == lane_.get())) return true;
  if (lane->is_complete(ticket)) return true;
  lane->resume_after(ticket, shared_from_this());
  return false;
}

bool Task::park_unless_settled(std::shared_ptr<Task> waiter) {
  const std::lock_guard lock(mutex_);
  if (is_settled()) return false;
  parked_.push_back(std::move(waiter));
  return true;
}

std::exception_ptr Task::run(Tasks& ready) {
  if (awaits_printing_) {
    print_streams();
    retire();
    lane_->finish(*this, ready);
    return nullptr;
  }
  if (kind_ == Kind::device) return lane_->issue(*this, ready);
  if (kind_ == Kind::host) {
    workers::run_host_job([self = shared_from_this()] { self->run_on_host(); });
  } else {
    if (profile_) profile_->last.start = timestamp();
    finish(ready);
  }
  return nullptr;
}

void Task::run_on_host() {
  if (profile_) profile_->last.start = timestamp();
  {
    const std::lock_guard lock(mutex_);
    stage_ = Stage::running;
  }
  if (profile_) settled_.notify_all();
  try {
    std::vector<std::unique_lock<std::mutex>> locks;
    locks.reserve(work_->mutexes.size());
    for (std::mutex* mutex : work_->mutexes) locks.emplace_back(*mutex);
    if (!work_->operations.empty()) lane_->run_to_end(work_->operations);
    print_streams();
    const trace::Span span{"host", "task"};
    work_->run_on_host(lane_.get());
  } catch (...) {
    if (lane_) {
      lane_->errors().add(std::current_exception());
    } else {
      print_async_error(std::current_exception());
    }
  }
  Tasks ready;
  finish(ready);
  resume(std::move(ready));
}

void Task::print_streams() const try {
  for (const StreamLog& log : work_->stream_logs) log.print();
  if (work_->print_log != nullptr) work_->print_log->print();
} catch (const sycl::exception&) {
  lane_->errors().add(std::current_exception());
}

void Task::finish(Tasks& ready) {
  if (profile_) profile_->last.end = timestamp();
  retire();
  if (lane_) {
    lane_->finish(*this, ready);
  } else {
    settle(Stage::done, ready);
  }
}

void Task::settle(Stage stage, Tasks& ready) {
  const std::lock_guard lock(mutex_);
  stage_ = stage;
  for (auto& waiter : std::exchange(parked_, {})) ready.push_back(std::move(waiter));
  settled_.notify_all();
}

void Task::retire() {
  const bool was_retiring = std::exchange(retiring, true);
  if (work_) work_.release()->dispose();
  std::unique_lock lock(mutex_);
  auto dependencies = std::exchange(dependencies_, {});
  lock.unlock();
  dependencies.clear();
  retiring = was_retiring;
}

bool Task::is_retiring() { return retiring; }

backend::Ticket Task::ticket(std::uint64_t part) const {
  if (stage_ != Stage::issued) return 0;
  // A launch that the backend refused has no ticket.
  return part == 0 ? ticket_ : std::min(ticket_before_ + part, ticket_);
}

bool Task::is_complete(std::uint64_t part) const {
  const Stage stage = stage_;
  return stage == Stage::done || (stage == Stage::issued && lane_->is_complete(ticket(part)));
}

void Task::wait(std::uint64_t part) {
  if (!is_settled()) {
    std::unique_lock lock(mutex_);
    settled_.wait(lock, [this] { return is_settled(); });
  }
  if (stage_ == Stage::issued) lane_->wait(ticket(part));
}

bool Task::wait_until_running() {
  if (kind_ != Kind::host) return false;
  std::unique_lock lock(mutex_);
  settled_.wait(lock, [this] { return stage_ != Stage::held; });
  return true;
}

sycl::info::event_command_status Task::status(std::uint64_t part) const {
  using Status = sycl::info::event_command_status;
  switch (stage_.load()) {
    case Stage::held: return Status::submitted;
    case Stage::running: return Status::running;
    case Stage::issued: return lane_->status(ticket(part));
    case Stage::done: break;
  }
  return Status::complete;
}

std::vector<Completion> Task::dependencies() const {
  const std::lock_guard lock(mutex_);
  return dependencies_;
}

}  // namespace falx
