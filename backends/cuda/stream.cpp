#include "stream.hpp"

#include "kernel.hpp"
#include "runtime/error.hpp"

#include <cstring>
#include <thread>

namespace falx::cuda {
namespace {

using common::Event;
using Counter = std::atomic<std::uint64_t>;
constexpr auto host_memory = backend::MemoryKind::host;

// A report takes as long as a small copy, so a few of those go by without one.
constexpr std::size_t bytes_in_a_commands_time = 32 << 10;
constexpr std::size_t most_unreported_bytes = 8 * bytes_in_a_commands_time;

Counter* make_counter(Device& device) {
  void* memory = device.allocate(host_memory, sizeof(Counter), alignof(Counter));
  if (memory == nullptr) check(result::out_of_memory, "create a stream");
  return new (memory) Counter{0};
}

/// The shortest pattern of a power of two that repeats to give this one.
std::size_t period_of(std::span<const std::byte> pattern) {
  std::size_t period = pattern.size();
  while (period > 1 && std::memcmp(pattern.data(), &pattern[period / 2], period / 2) == 0)
    period /= 2;
  return period;
}

Result launch_grids(const Kernel::Plan& plan, ptx::LaunchArguments& arguments, void* parameter,
                    CUstream_st* stream) {
  const auto launch = [&](const common::Sizes& grid) {
    return api().cuLaunchKernel(plan.function, grid[0], grid[1], grid[2], plan.threads, 1, 1,
                                plan.shared_bytes, stream, &parameter, nullptr);
  };
  if (!plan.in_one_row) return launch(plan.blocks);
  const std::size_t blocks = common::volume(plan.blocks);
  for (std::uint64_t& first = arguments.first_block; first < blocks; first += max_grid_width)
    if (const Result result = launch({std::min(blocks - first, max_grid_width), 1, 1}))
      return result;
  return result::success;
}

}  // namespace

Stream::Stream(Device& device, std::shared_ptr<CUstream_st> stream, bool profiling)
    : QueueStream{device},
      device_{device},
      context_{device.context()},
      stream_{std::move(stream)},
      profiling_{profiling},
      started_{make_counter(device)} {}

Stream::~Stream() {
  drain();
  device_.deallocate(started_, host_memory, sizeof(Counter));
}

std::function<void()> Stream::compilation_for(const backend::Launch& launch) {
  if (failed_ != 0) return nullptr;  // So that `submit` throws.
  return static_cast<Kernel&>(launch.kernel).first_compilation(launch);
}

void Stream::wait_for_native_work() {
  if (!is_shared()) return;
  const InContext scope{context_};
  const Result result = api().cuStreamSynchronize(handle());
  if (failed_ == 0) check(result, "finish the program's own work on a stream");
}

template <typename Submit>
Event Stream::enqueue(Submit submit) {
  const InContext scope{context_};
  auto step = std::make_shared<Step>(submitted_ + 1);
  const bool is_idle = finished_ == submitted_;
  if (is_idle) started_->store(step->number, std::memory_order_relaxed);
  if (profiling_) {
    step->start = record_time();
    if (is_idle) std::tie(origin_, origin_time_) = std::pair{step->start, Clock::now()};
    step->origin = origin_;
    step->queued = Clock::now() - origin_time_;
  }
  if (!submit(step->number, !is_idle)) return nullptr;
  if (profiling_) step->end = record_time();
  submitted_.store(step->number, std::memory_order_release);
  return step;
}

template <typename Call>
Event Stream::enqueue_call(const char* action, std::size_t bytes, bool is_optional, Call call) {
  return enqueue([&](std::uint64_t number, bool must_report) {
    unreported_bytes_ += bytes + bytes_in_a_commands_time;
    if (must_report && unreported_bytes_ >= most_unreported_bytes) {
      check_submission(api().cuStreamWriteValue64_v2(handle(), address_of(started_), number, 0),
                       action);
      unreported_bytes_ = 0;
    }
    const Result result = call();
    if (is_optional && result == result::invalid_value) return false;
    check_submission(result, action);
    return true;
  });
}

std::shared_ptr<CUevent_st> Stream::record_time() {
  auto event = make_event(0);
  check_submission(api().cuEventRecord(event.get(), handle()), "time a command");
  return event;
}

void Stream::check_submission(Result result, std::string_view action) {
  if (result == result::success) return;
  const std::string cause = first_failure();
  check(result, cause.empty() ? action : text(action, " after ", cause, " had failed"));
}

Event Stream::enqueue_copy(void* to, const void* from, std::size_t bytes) {
  return enqueue_call("copy memory", bytes, false, [&] {
    return api().cuMemcpyAsync(address_of(to), address_of(from), bytes, handle());
  });
}

/// The driver refuses memory that is not its own.
Event Stream::enqueue_fill(void* to, std::span<const std::byte> pattern, std::size_t bytes) {
  const std::size_t period = period_of(pattern);
  std::uint32_t word = 0;
  if (period > sizeof word) return nullptr;
  std::memcpy(&word, pattern.data(), period);
  return enqueue_call("fill memory", bytes, true, [&] {
    if (period == 1) return api().cuMemsetD8Async(address_of(to), word, bytes, handle());
    if (period == 2) return api().cuMemsetD16Async(address_of(to), word, bytes / 2, handle());
    return api().cuMemsetD32Async(address_of(to), word, bytes / 4, handle());
  });
}

Event Stream::enqueue_nothing() {
  return enqueue_call("add a marker", 0, false, [] { return result::success; });
}

backend::Ticket Stream::prefetch(const void* memory, std::size_t bytes,
                                 std::shared_ptr<backend::Timing> timing) {
  const auto move = [&](common::Lease&) {
    const Event event = enqueue_call("prefetch memory", bytes, true, [&] {
      return api().cuMemPrefetchAsync(address_of(memory), bytes, device_.gpu().id, handle());
    });
    return event ? event : enqueue_nothing();
  };
  return add(move, std::move(timing));
}

Event Stream::enqueue_kernel(const backend::Launch& launch, const common::StagedAddresses& staged,
                             common::Lease&) {
  auto& kernel = static_cast<Kernel&>(launch.kernel);
  Kernel::Parameter parameter;
  Kernel::Plan plan{};
  try {
    plan = kernel.plan(launch, parameter);
  } catch (const sycl::exception&) {
    const InContext scope{context_};
    if (const Result state = api().cuStreamQuery(handle()); state != result::not_ready)
      check_submission(state, "launch " + kernel.subject());
    throw;
  }
  ptx::LaunchArguments& arguments = kernel.arguments_in(parameter);
  arguments.closure_address = staged.closure;
  arguments.trap_address = staged.trap_flag;
  return enqueue([&](std::uint64_t number, bool must_report) {
    unreported_bytes_ = 0;
    arguments.number = number;
    arguments.progress_address = must_report ? address_of(started_) : 0;
    if (const Result result = launch_grids(plan, arguments, &parameter, handle()))
      check_submission(result, "launch " + kernel.subject());
    return true;
  });
}

int Stream::settle(Result result, std::uint64_t last, std::uint64_t asked_about) {
  if (result == result::success) {
    for (std::uint64_t known = finished_; known < last;)
      finished_.compare_exchange_weak(known, last);
    return 0;
  }
  // A fault ends all later commands too, and one error tells of it.
  std::uint64_t none = 0;
  failed_.compare_exchange_strong(none, std::max(started_->load(), finished_ + 1));
  return asked_about == failed_ ? result : 0;
}

std::optional<int> Stream::outcome_of(const Event& event) {
  const std::uint64_t number = static_cast<const Step*>(event.get())->number;
  if (number <= finished_ || number < *started_) return 0;
  const InContext scope{context_};
  const std::uint64_t last = submitted_;
  const Result result = api().cuStreamQuery(handle());
  if (result == result::not_ready) return std::nullopt;
  return settle(result, last, number);
}

int Stream::wait_for(const Event& event) {
  const std::uint64_t number = static_cast<const Step*>(event.get())->number;
  if (number == submitted_) {
    const InContext scope{context_};
    return settle(api().cuStreamSynchronize(handle()), number, number);
  }
  using namespace std::chrono_literals;
  for (const auto start = Clock::now();;) {
    if (const auto outcome = outcome_of(event)) return *outcome;
    const Clock::duration waited = Clock::now() - start;
    if (waited < 2ms)
      std::this_thread::yield();
    else
      std::this_thread::sleep_for(std::min<Clock::duration>(waited / 64, 1ms));
  }
}

Stream::Stamps Stream::stamps_of(const Event& event) {
  const Step& step = *static_cast<const Step*>(event.get());
  const InContext scope{context_};
  api().cuEventSynchronize(step.end.get());
  const auto nanoseconds = [](const auto& from, const auto& to) {
    float milliseconds = 0;
    api().cuEventElapsedTime(&milliseconds, from.get(), to.get());
    return static_cast<std::uint64_t>(milliseconds * 1e6);
  };
  const std::uint64_t start = nanoseconds(step.origin, step.start);
  return {static_cast<std::uint64_t>(std::chrono::nanoseconds{step.queued}.count()), start,
          start + nanoseconds(step.start, step.end)};
}

}  // namespace falx::cuda
