#include "runtime/scheduling/lane.hpp"

#include "runtime/error.hpp"
#include "runtime/scheduling/workers.hpp"
#include "runtime/settings.hpp"

#include <unordered_map>

namespace falx {
namespace {

struct Registry {
  std::mutex mutex;
  std::unordered_map<const Lane*, std::weak_ptr<Lane>> lanes;
};

Registry& registry() {
  static auto* lanes = new Registry;  // Outlives static queues.
  return *lanes;
}

backend::StreamOptions stream_options(const DeviceState& device,
                                      const sycl::property_list& properties) {
  const bool on_host = device.platform().kind == sycl::backend::ext_falx_host;
  const bool fibers = properties.has_property<sycl::ext::falx::property::queue::fiber_executor>();
  if (fibers && !on_host) {
    fail(sycl::errc::feature_not_supported,
         text("the fiber_executor property needs the host backend, and '", device.info().name,
              "' is not on it. Drop the property, or set FALX_BACKEND=host."));
  }
  return {.profiling =
              properties.has_property<sycl::property::queue::enable_profiling>() || trace::is_on(),
          .fibers = on_host && (fibers || settings().host_executor == HostExecutor::fibers)};
}

}  // namespace

std::shared_ptr<Lane> Lane::create(std::shared_ptr<ContextState> context, DeviceState& device,
                                   const sycl::async_handler& handler,
                                   const sycl::property_list& properties,
                                   std::unique_ptr<backend::Stream> stream) {
  if (stream) stream->share();
  auto lane =
      std::make_shared<Lane>(std::move(context), device, handler, properties, std::move(stream));
  const std::lock_guard lock(registry().mutex);
  registry().lanes.emplace(lane.get(), lane);
  return lane;
}

std::vector<std::shared_ptr<Lane>> Lane::all() {
  std::vector<std::shared_ptr<Lane>> lanes;
  const std::lock_guard lock(registry().mutex);
  lanes.reserve(registry().lanes.size());
  for (const auto& [address, lane] : registry().lanes) {
    if (auto alive = lane.lock()) lanes.push_back(std::move(alive));
  }
  return lanes;
}

Lane::Lane(std::shared_ptr<ContextState> context, DeviceState& device,
           const sycl::async_handler& handler, const sycl::property_list& properties,
           std::unique_ptr<backend::Stream> stream)
    : context_(std::move(context)),
      device_(device),
      variables_(context_->variables_on(device)),
      properties_(properties),
      errors_(handler ? handler : context_->handler),
      track_(stream ? std::nullopt : trace::Track::add(device.info().name)),
      stream_(stream ? std::move(stream)
                     : device.driver().create_stream(stream_options(device, properties))) {}

Lane::~Lane() {
  collect_errors();
  const std::lock_guard lock(registry().mutex);
  registry().lanes.erase(this);
}

std::optional<Completion> Lane::try_issue(std::span<const Operation> operations) {
  prune();
  const auto lock = contention_.lock(mutex_);
  if (Task* last = is_in_order() && !held_.empty() ? held_.back().get() : last_keeping_place_) {
    if (last->open_launches == nullptr || !last->open_launches->add(operations))
      return std::nullopt;
    return last->completion(last->open_launches->operations.size());
  }
  for (const Operation& operation : operations) hand_over(operation);
  return issued();
}

void Lane::hand_over(const Operation& operation, std::shared_ptr<backend::Timing> timing) {
  if (track_) timing = track_->time(name_of(operation), std::move(timing));
  last_ticket_.store(falx::issue(operation, *stream_, std::move(timing)),
                     std::memory_order_release);
}

void Lane::admit(const std::shared_ptr<Task>& task) {
  const auto lock = contention_.lock(mutex_);
  if (is_in_order()) {
    if (!held_.empty()) {
      task->depend_on(held_.back()->completion());
    } else if (task->kind_ != Task::Kind::device && last_ticket_ != 0) {
      task->depend_on(issued());
    }
  } else if (task->kind_ == Task::Kind::device) {
    if (last_keeping_place_ != nullptr) task->depend_on(last_keeping_place_->completion());
    if (task->keeps_its_place) last_keeping_place_ = task.get();
  }
  task->place_in_lane_ = held_.insert(held_.end(), task);
}

std::exception_ptr Lane::issue(Task& task, Tasks& ready) {
  std::exception_ptr error;
  const std::lock_guard lock(mutex_);
  task.ticket_before_ = last_ticket_;
  const auto& operations = task.work_->operations;
  for (const Operation& operation : operations) {
    std::shared_ptr<backend::Timing> timing;
    if (const auto& profile = task.profile_) {
      if (&operation == &operations.front()) timing = {profile, &profile->first};
      if (&operation == &operations.back()) timing = {profile, &profile->last};
    }
    try {
      hand_over(operation, std::move(timing));
    } catch (...) {
      if (auto earlier = std::exchange(error, std::current_exception())) errors_.add(earlier);
      if (task.open_launches == nullptr) break;
    }
  }
  task.ticket_ = last_ticket_;
  if (task.work_->may_print()) {
    task.awaits_printing_ = true;
    task.stage_ = Task::Stage::running;
    resume_after(task.ticket_, task.shared_from_this());
    return error;
  }
  in_flight_.push_back(task.shared_from_this());
  has_in_flight_ = true;
  release(task, Task::Stage::issued, ready);
  if (closed_) resume_after(task.ticket_, nullptr);
  return error;
}

void Lane::run_to_end(std::span<const Operation> operations) {
  std::exception_ptr error;
  try {
    const std::lock_guard lock(mutex_);
    for (const Operation& operation : operations) hand_over(operation);
  } catch (...) {
    error = std::current_exception();
  }
  wait_for_issued();
  if (error) std::rethrow_exception(error);
}

backend::Stream& Lane::share_stream() {
  stream_->share();
  workers::wait_for_compilations();
  return *stream_;
}

void Lane::keep(std::shared_ptr<void> object) {
  const std::lock_guard lock(mutex_);
  kept_.push_back(std::move(object));
}

const StreamLog& Lane::print_log() {
  const std::lock_guard lock(mutex_);
  return print_log_ ? *print_log_ : print_log_.emplace(StreamLog::for_printf(device_));
}

std::shared_ptr<Task> Lane::queue_for_print_log(const std::shared_ptr<Task>& task) {
  const std::lock_guard lock(mutex_);
  return std::exchange(last_printer_, task).lock();
}

void Lane::finish(Task& task, Tasks& ready) {
  const std::lock_guard lock(mutex_);
  release(task, Task::Stage::done, ready);
}

void Lane::release(Task& task, Task::Stage stage, Tasks& ready) {
  if (last_keeping_place_ == &task) last_keeping_place_ = nullptr;
  task.settle(stage, ready);
  if (task.place_in_lane_) held_.erase(*task.place_in_lane_);
}

void Lane::prune() {
  while (has_in_flight_) {
    std::unique_lock lock(mutex_);
    if (in_flight_.empty() || !is_complete(in_flight_.front()->ticket_)) return;
    const auto task = std::move(in_flight_.front());
    in_flight_.pop_front();
    has_in_flight_ = !in_flight_.empty();
    lock.unlock();
    task->retire();
  }
}

void Lane::resume_after(backend::Ticket ticket, std::shared_ptr<Task> task) {
  const std::lock_guard lock(watch_mutex_);
  watched_.emplace(ticket, std::move(task));
  if (!std::exchange(has_watcher_, true)) {
    workers::run_watcher([self = shared_from_this()] { self->watch(); });
  }
}

void Lane::watch() {
  std::unique_lock lock(watch_mutex_);
  while (!watched_.empty()) {
    const backend::Ticket ticket = watched_.begin()->first;
    lock.unlock();
    wait(ticket);

    lock.lock();
    Tasks ready;
    while (!watched_.empty() && watched_.begin()->first <= ticket) {
      if (auto& task = watched_.begin()->second) ready.push_back(std::move(task));
      watched_.erase(watched_.begin());
    }
    lock.unlock();
    Task::resume(std::move(ready));
    lock.lock();
  }
  has_watcher_ = false;
}

sycl::info::event_command_status Lane::status(backend::Ticket ticket) {
  using Status = sycl::info::event_command_status;
  if (is_complete(ticket)) return Status::complete;
  return is_complete(ticket - 1) ? Status::running : Status::submitted;
}

void Lane::wait(backend::Ticket ticket) {
  if (ticket != 0) stream_->wait(ticket);
  prune();
}

void Lane::wait_for_all() {
  for (const Completion& end : held()) end.wait();
  wait_for_issued();
  stream_->wait_for_native_work();
}

bool Lane::is_idle() {
  std::unique_lock lock(mutex_);
  if (!held_.empty() || !is_complete(last_ticket_)) return false;
  lock.unlock();
  prune();
  return true;
}

std::vector<Completion> Lane::held() const {
  const std::lock_guard lock(mutex_);
  if (is_in_order() && !held_.empty()) return {held_.back()->completion()};
  std::vector<Completion> ends;
  ends.reserve(held_.size());
  for (const auto& task : held_) ends.push_back(task->completion());
  return ends;
}

void Lane::collect_errors() {
  for (auto& error : stream_->take_errors()) errors_.add(std::move(error));
}

void Lane::deliver_errors() {
  collect_errors();
  errors_.deliver();
}

void Lane::close() {
  prune();
  const std::lock_guard lock(mutex_);
  closed_ = true;
  if (has_in_flight_ || !is_complete(last_ticket_)) resume_after(last_ticket_, nullptr);
}

}  // namespace falx
