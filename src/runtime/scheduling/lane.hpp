// The commands of one queue: a backend stream, and the tasks that are held back from it.
// A lane outlives its queue for as long as it has work, or an event refers to it.
#pragma once

#include "runtime/devices/context.hpp"
#include "runtime/devices/device.hpp"
#include "runtime/scheduling/async_errors.hpp"
#include "runtime/scheduling/contention.hpp"
#include "runtime/scheduling/task.hpp"
#include "runtime/trace.hpp"

#include <deque>
#include <list>
#include <map>

namespace falx {

class Lane : public std::enable_shared_from_this<Lane> {
public:
  /// Without a `stream` it makes its own.
  static std::shared_ptr<Lane> create(std::shared_ptr<ContextState> context, DeviceState& device,
                                      const sycl::async_handler& handler,
                                      const sycl::property_list& properties,
                                      std::unique_ptr<backend::Stream> stream = nullptr);
  static std::vector<std::shared_ptr<Lane>> all();

  Lane(std::shared_ptr<ContextState> context, DeviceState& device,
       const sycl::async_handler& handler, const sycl::property_list& properties,
       std::unique_ptr<backend::Stream> stream);
  ~Lane();

  const std::shared_ptr<ContextState>& context() const { return context_; }
  DeviceState& device() const { return device_; }
  DeviceVariables& variables() const { return variables_; }
  backend::Stream& stream() const { return *stream_; }
  /// For the program, which may add work of its own behind any launch. So from now on, no launch
  /// is held back for a compilation.
  backend::Stream& share_stream();
  sycl::property_list properties() const { return properties_; }
  bool is_in_order() const { return properties_.has_property<sycl::property::queue::in_order>(); }
  bool is_profiled() const {
    return properties_.has_property<sycl::property::queue::enable_profiling>();
  }

  /// Hands operations straight to the backend, or adds them to the task that they must follow.
  /// Gives nothing if they need a task of their own.
  std::optional<Completion> try_issue(std::span<const Operation> operations);
  /// Gives a new task its place in the queue's order.
  void admit(const std::shared_ptr<Task>& task);

  /// For a task on a worker, whose dependencies are complete.
  void run_to_end(std::span<const Operation> operations);
  /// Holds a driver's object for as long as the lane lives.
  void keep(std::shared_ptr<void> object);

  /// Commands take turns with it, so that a long queue of kernels that may print needs just one.
  const StreamLog& print_log();

  bool is_complete(backend::Ticket ticket) { return ticket == 0 || stream_->is_complete(ticket); }
  sycl::info::event_command_status status(backend::Ticket ticket);
  void wait(backend::Ticket ticket);
  /// Waits for what the backend has. No host task or host accessor can hold this up.
  void wait_for_issued() { wait(last_ticket_); }
  void wait_for_all();
  /// Whether all commands so far are complete.
  bool is_idle();
  /// Tasks that, with wait_for_issued, cover all commands so far.
  std::vector<Completion> held() const;
  /// The end of what the backend has.
  Completion issued() { return {shared_from_this(), last_ticket_, nullptr}; }

  /// Releases what complete commands held. No lock may be held.
  void prune();

  AsyncErrors& errors() { return errors_; }
  void deliver_errors();

  /// The queue is gone: from now on a worker sees the commands to their end.
  void close();
  bool is_closed() const { return closed_; }

private:
  friend Task;

  /// Needs the lock.
  void hand_over(const Operation& operation, std::shared_ptr<backend::Timing> timing = nullptr);
  std::exception_ptr issue(Task& task, Tasks& ready);
  /// Returns the task whose turn comes just before, if it still exists.
  std::shared_ptr<Task> queue_for_print_log(const std::shared_ptr<Task>& task);
  void finish(Task& task, Tasks& ready);
  /// Resumes `task`, if there is one, when `ticket` is complete.
  void resume_after(backend::Ticket ticket, std::shared_ptr<Task> task);

  void release(Task& task, Task::Stage stage, Tasks& ready);
  void watch();

  void collect_errors();

  const std::shared_ptr<ContextState> context_;
  DeviceState& device_;
  DeviceVariables& variables_;
  const sycl::property_list properties_;
  AsyncErrors errors_;
  std::optional<StreamLog> print_log_;
  const std::optional<trace::Track> track_;  ///< The program's own stream may be unable to time.
  const std::unique_ptr<backend::Stream> stream_;

  mutable std::mutex mutex_;  ///< Also makes submissions to the stream one at a time.
  contention::Watch contention_;
  std::atomic<backend::Ticket> last_ticket_ = 0;
  std::list<std::shared_ptr<Task>> held_;        ///< Admitted, and neither issued nor done.
  std::deque<std::shared_ptr<Task>> in_flight_;  ///< Issued, and not yet seen to be complete.
  std::atomic<bool> has_in_flight_ = false;
  std::atomic<bool> closed_ = false;
  std::vector<std::shared_ptr<void>> kept_;
  std::weak_ptr<Task> last_printer_;
  /// Many programs count on the order of an out-of-order queue, so a compilation does not upset it.
  Task* last_keeping_place_ = nullptr;  ///< One of `held_`.

  std::mutex watch_mutex_;
  std::multimap<backend::Ticket, std::shared_ptr<Task>> watched_;
  bool has_watcher_ = false;
};

}  // namespace falx
