// A command that the runtime keeps track of: one with dependencies, resources or profiling.
//
// A task is parked on one unmet dependency at a time, and is carried on by whichever thread meets
// it. So there is no scheduler thread and no lock on the whole graph.
#pragma once

#include <falx/completion.hpp>

#include "runtime/scheduling/work.hpp"

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

namespace falx {

using Tasks = std::vector<std::shared_ptr<Task>>;

class Task : public std::enable_shared_from_this<Task> {
public:
  enum class Kind {
    device,  ///< Goes to its lane's stream, behind any dependency that is already there.
    host,    ///< Runs on a worker, once its dependencies are complete.
    marker,  ///< Is complete once its dependencies are. It may have no lane and no work.
  };

  struct Profile {
    std::uint64_t submitted = 0;
    backend::Timing first;  ///< Of the first operation, if there are several.
    backend::Timing last;
  };

  Task(Kind kind, std::shared_ptr<Lane> lane, std::unique_ptr<Work> work,
       std::vector<Completion> dependencies = {});

  // These come before start().
  void depend_on(Completion dependency);
  void enable_profiling();

  /// Runs the task now or when its dependencies allow, and never waits. Throws what the backend
  /// does if that is now.
  void start();
  /// Carries on tasks whose dependency has been met, and those that were parked on them.
  static void resume(Tasks tasks);

  // A `part` counts one of PlainLaunches from 1, and is 0 for the whole task.
  Completion completion(std::uint64_t part = 0) { return {nullptr, part, shared_from_this()}; }
  bool is_complete(std::uint64_t part) const;
  void wait(std::uint64_t part);
  sycl::info::event_command_status status(std::uint64_t part) const;
  /// 0 unless the backend has it.
  backend::Ticket ticket(std::uint64_t part) const;

  /// Waits until a task that runs on the host has started. For any other it is false at once.
  bool wait_until_running();
  std::vector<Completion> dependencies() const;
  Lane* lane() const { return lane_.get(); }
  /// The other lanes that hold a command which this one depends on, directly or not.
  const std::vector<std::weak_ptr<Lane>>& upstream() const { return upstream_; }
  const Profile* profile() const { return profile_.get(); }

  /// Whether this thread is releasing what a task held, and so must not wait for tasks.
  static bool is_retiring();

  /// It waits for nothing that the program controls, so later commands can safely stay behind it.
  bool keeps_its_place = false;
  /// Its work, if such later commands may join it until it is issued.
  PlainLaunches* open_launches = nullptr;

  /// The thread that made the host accessor which this task stands for, if it is one.
  std::thread::id holder;

  /// The driver's events that this task stands for, if the user made it from some.
  struct Adopted {
    DeviceState& device;
    std::vector<std::shared_ptr<void>> events;
  };
  std::unique_ptr<const Adopted> adopted;

private:
  friend Lane;
  enum class Stage { held, running, issued, done };

  bool is_settled() const { return stage_.load() >= Stage::issued; }
  void note_upstream(const Completion& dependency);
  bool dependencies_allow();
  bool allows(const Completion& dependency);
  bool park_unless_settled(std::shared_ptr<Task> waiter);
  bool has_turn_to_print();
  std::exception_ptr run(Tasks& ready);
  void run_on_host();
  void print_streams() const;
  void finish(Tasks& ready);
  /// Moves to `issued` or `done`, and adds the tasks that were parked on this one to `ready`.
  void settle(Stage stage, Tasks& ready);
  /// Releases the work and the dependencies. That can run user code, so no lock may be held.
  void retire();

  const Kind kind_;
  const std::shared_ptr<Lane> lane_;
  std::unique_ptr<Work> work_;
  std::shared_ptr<Profile> profile_;
  std::vector<std::weak_ptr<Lane>> upstream_;
  std::size_t dependencies_met_ = 0;
  backend::Ticket ticket_ = 0;  ///< Once issued.
  backend::Ticket ticket_before_ = 0;
  /// Its operations are with the backend, and it stays held until its streams are printed.
  bool awaits_printing_ = false;
  bool is_queued_for_print_log_ = false;
  std::optional<std::list<std::shared_ptr<Task>>::iterator> place_in_lane_;

  mutable std::mutex mutex_;
  std::condition_variable settled_;
  std::atomic<Stage> stage_ = Stage::held;
  std::vector<Completion> dependencies_;
  Tasks parked_;
};

}  // namespace falx
