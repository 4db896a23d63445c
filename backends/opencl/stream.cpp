#include "stream.hpp"

#include "kernel.hpp"
#include "runtime/error.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <utility>

namespace falx::opencl {
namespace {

std::uint64_t now() {
  return std::chrono::nanoseconds{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

/// CL_COMPLETE or an error, once the command is over; positive until then.
cl_int status_of(cl_event event) {
  return query<cl_int>(api().clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

std::uint64_t address_of(const StagingPool::Block& block) {
  return reinterpret_cast<std::uintptr_t>(block.get());
}

bool is_set(const StagingPool::Block& flag) {
  std::uint32_t value = 0;
  if (flag) std::memcpy(&value, flag.get(), sizeof value);
  return value != 0;
}

std::exception_ptr failure(sycl::errc code, std::string message, cl_int status = CL_SUCCESS) {
  try {
    fail(code, std::move(message), status);
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace

Stream::Command::Command(std::shared_ptr<backend::Timing> timing)
    : timing{std::move(timing)}, submitted{this->timing ? now() : 0} {}

Stream::Stream(const Device& device, bool profiling) : device_{device}, staging_{device.memory()} {
  const cl_queue_properties profiled[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  cl_int status = CL_SUCCESS;
  queue_.reset(api().clCreateCommandQueueWithProperties(
      device.driver().context->get(), device.driver().id, profiling ? profiled : nullptr, &status));
  check(status, "create a queue");
}

Stream::Stream(const Device& device, Owned<cl_command_queue> queue, bool in_order)
    : device_{device}, queue_{std::move(queue)}, in_order_{in_order}, staging_{device.memory()} {}

Stream::~Stream() {
  api().clFinish(queue_.get());
  for (const Command& command : pending_) record_timing(command);
}

template <typename Enqueue>
backend::Ticket Stream::submit(std::shared_ptr<backend::Timing> timing, Enqueue enqueue) {
  Command command{std::move(timing)};
  try {
    enqueue(command);
    keep_order();
  } catch (...) {
    // A part that was enqueued may still read its block, and blocks go back under the lock.
    if (command.last) api().clFinish(queue_.get());
    const std::lock_guard lock{mutex_};
    command.data.reset();
    command.trap_flag.reset();
    throw;
  }
  api().clFlush(queue_.get());
  const std::lock_guard lock{mutex_};
  retire_finished();
  pending_.push_back(std::move(command));
  return retired_ + pending_.size();
}

StagingPool::Block Stream::stage(std::span<const std::byte> data) {
  const std::lock_guard lock{mutex_};
  return staging_.copy_of(data);
}

Owned<cl_event> Stream::enqueue_copy(void* to, const void* from, std::size_t bytes) {
  cl_event event = nullptr;
  check(device_.memory().copy(queue_.get(), to, from, bytes, &event), "copy memory");
  Owned<cl_event> copy{event};
  keep_order();
  return copy;
}

void Stream::keep_order() {
  if (in_order_) return;
  check(api().clEnqueueBarrierWithWaitList(queue_.get(), 0, nullptr, nullptr), "enqueue a barrier");
}

Owned<cl_event> Stream::enqueue_nothing() {
  cl_event event = nullptr;
  check(api().clEnqueueMarkerWithWaitList(queue_.get(), 0, nullptr, &event), "enqueue a marker");
  return Owned<cl_event>{event};
}

backend::Ticket Stream::copy(void* to, const void* from, std::size_t bytes,
                             std::shared_ptr<backend::Timing> timing) {
  return submit(std::move(timing), [&](Command& command) {
    command.last = bytes == 0 || to == from ? enqueue_nothing() : enqueue_copy(to, from, bytes);
  });
}

void Stream::fill_by_doubling(Command& command, std::byte* to, std::span<const std::byte> pattern,
                              std::size_t bytes) {
  constexpr std::size_t worth_a_command = 4096;
  std::vector<std::byte> start;
  while (start.size() < bytes &&
         (start.empty() || start.size() + pattern.size() <= worth_a_command))
    start.insert(start.end(), pattern.begin(), pattern.end());
  command.data = stage(start);
  command.last = enqueue_copy(to, command.data.get(), start.size());
  for (std::size_t done = start.size(); done < bytes; done *= 2) {
    auto previous =
        std::exchange(command.last, enqueue_copy(to + done, to, std::min(done, bytes - done)));
    if (!command.first) command.first = std::move(previous);
  }
}

backend::Ticket Stream::fill(void* to, std::span<const std::byte> pattern, std::size_t count,
                             std::shared_ptr<backend::Timing> timing) {
  const std::size_t bytes = pattern.size() * count;
  return submit(std::move(timing), [&](Command& command) {
    cl_event event = nullptr;
    if (bytes == 0) {
      command.last = enqueue_nothing();
    } else if (const auto status =
                   device_.memory().fill(queue_.get(), to, pattern, bytes, &event)) {
      check(*status, "fill memory");
      command.last.reset(event);
    } else {
      fill_by_doubling(command, static_cast<std::byte*>(to), pattern, bytes);
    }
  });
}

backend::Ticket Stream::launch(const backend::Launch& launch,
                               std::shared_ptr<backend::Timing> timing) {
  auto& kernel = static_cast<Kernel&>(launch.kernel);
  return submit(std::move(timing), [&](Command& command) {
    static constexpr std::byte clear_flag[sizeof(std::uint32_t)]{};
    command.kernel = &kernel;
    if (!spirv::closure_by_value(kernel.image())) command.data = stage(launch.closure);
    if (kernel.image().needs & needs_trap) command.trap_flag = stage(clear_flag);
    spirv::LaunchArguments arguments{};
    arguments.closure_address = address_of(command.data);
    arguments.trap_address = address_of(command.trap_flag);
    command.last = kernel.enqueue(queue_.get(), launch, arguments);
  });
}

bool Stream::is_complete(backend::Ticket ticket) {
  if (ticket <= retired_) return true;
  const std::lock_guard lock{mutex_};
  retire_finished();
  return ticket <= retired_;
}

Owned<cl_event> Stream::event_of(backend::Ticket ticket) {
  const std::lock_guard lock{mutex_};
  return ticket <= retired_ ? nullptr : shared(pending_[ticket - retired_ - 1].last.get());
}

void Stream::wait(backend::Ticket ticket) {
  if (ticket <= retired_) return;
  const Owned<cl_event> retained = event_of(ticket);
  if (!retained) return;
  cl_event event = retained.get();
  api().clWaitForEvents(1, &event);
  const std::lock_guard lock{mutex_};
  while (retired_ < ticket) retire_oldest(status_of(pending_.front().last.get()));
}

std::vector<std::exception_ptr> Stream::take_errors() {
  const std::lock_guard lock{mutex_};
  retire_finished();
  return std::exchange(errors_, {});
}

void Stream::retire_finished() {
  while (!pending_.empty()) {
    const cl_int status = status_of(pending_.front().last.get());
    if (status > CL_COMPLETE) return;
    retire_oldest(status);
  }
}

void Stream::retire_oldest(cl_int status) {
  const Command& command = pending_.front();
  if (status < 0) {
    const std::string what = command.kernel
                                 ? "the kernel " + command.kernel->subject()
                                 : text("a copy or a fill on '", device_.info().name, "'");
    errors_.push_back(
        failure(sycl::errc::runtime, text(what, " failed (", describe(status), ")."), status));
  } else if (is_set(command.trap_flag)) {
    errors_.push_back(failure(
        sycl::errc::kernel,
        text("the kernel ", command.kernel->subject(),
             " trapped: a work-item failed an assertion or a check of the standard library.")));
  }
  record_timing(command);
  pending_.pop_front();
  ++retired_;
}

/// The device's clock has its own origin and drifts, so each command is measured from the moment
/// at which it was queued, which both clocks saw.
void Stream::record_timing(const Command& command) {
  if (!command.timing) return;
  const auto stamp = [](const Owned<cl_event>& event, cl_profiling_info moment) {
    return query<cl_ulong>(api().clGetEventProfilingInfo, event.get(), moment);
  };
  const auto elapsed = [](cl_ulong from, cl_ulong to) { return to - std::min(from, to); };
  const Owned<cl_event>& first = command.first ? command.first : command.last;
  const cl_ulong started = stamp(first, CL_PROFILING_COMMAND_START);
  const cl_ulong delay = elapsed(stamp(first, CL_PROFILING_COMMAND_QUEUED), started);
  command.timing->start = std::max(command.submitted + delay, last_end_);
  command.timing->end =
      command.timing->start + elapsed(started, stamp(command.last, CL_PROFILING_COMMAND_END));
  last_end_ = command.timing->end;
}

}  // namespace falx::opencl
