#include "queue_stream.hpp"

#include "runtime/clock.hpp"
#include "runtime/error.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace falx::common {
namespace {

std::exception_ptr failure(sycl::errc code, std::string message, int status = 0) {
  try {
    fail(code, std::move(message), status);
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace

void QueueStream::Command::add(Event event) {
  if (!first) first = std::move(last);
  last = std::move(event);
}

template <typename Enqueue>
backend::Ticket QueueStream::submit(std::shared_ptr<backend::Timing> timing, Enqueue enqueue) {
  Command command{std::move(timing)};
  if (command.timing) command.submitted = timestamp();
  try {
    enqueue(command);
  } catch (...) {
    // A part that was enqueued may still read what the command holds.
    if (command.last) wait_for(command.last);
    throw;
  }
  flush();
  const std::lock_guard lock{mutex_};
  // Asking the driver is slow, so one who only submits asks just enough to bound the list.
  constexpr std::size_t batch = 64;
  if ((retired_ + pending_.size()) % batch == 0) retire_finished();
  pending_.push_back(std::move(command));
  return retired_ + pending_.size();
}

backend::Ticket QueueStream::copy(void* to, const void* from, std::size_t bytes,
                                  std::shared_ptr<backend::Timing> timing) {
  // A CPU's driver takes longer to wake its threads than this takes to copy.
  constexpr std::size_t small = 64 << 10;
  const backend::DeviceInfo& info = device_.info();
  if (bytes <= small && info.type == backend::DeviceType::cpu && info.system_allocations &&
      !timing && !is_shared()) {
    const std::lock_guard lock{mutex_};
    if (pending_.empty()) {
      if (bytes != 0) std::memmove(to, from, bytes);
      return ++retired_;
    }
  }
  return submit(std::move(timing), [&](Command& command) {
    command.add(bytes == 0 || to == from ? enqueue_nothing() : enqueue_copy(to, from, bytes));
  });
}

void QueueStream::fill_by_doubling(Command& command, std::byte* to, std::size_t pattern_bytes,
                                   std::size_t bytes) {
  constexpr std::size_t worth_a_command = 4096;
  const std::size_t repeats = std::max<std::size_t>(worth_a_command / pattern_bytes, 1);
  std::vector<std::byte>& start = command.data.on_host;
  start.resize(std::min(bytes, repeats * pattern_bytes));
  for (std::size_t at = pattern_bytes; at < start.size(); ++at)
    start[at] = start[at - pattern_bytes];
  command.add(enqueue_copy(to, start.data(), start.size()));
  for (std::size_t done = start.size(); done < bytes; done *= 2)
    command.add(enqueue_copy(to + done, to, std::min(done, bytes - done)));
}

backend::Ticket QueueStream::fill(void* to, std::span<const std::byte> pattern, std::size_t count,
                                  std::shared_ptr<backend::Timing> timing) {
  const std::size_t bytes = pattern.size() * count;
  return submit(std::move(timing), [&](Command& command) {
    if (bytes == 0) return command.add(enqueue_nothing());
    command.data.on_host.assign(pattern.begin(), pattern.end());
    if (std::has_single_bit(pattern.size()) &&
        reinterpret_cast<std::uintptr_t>(to) % pattern.size() == 0)
      command.add(enqueue_fill(to, command.data.on_host, bytes));
    if (!command.last)
      fill_by_doubling(command, static_cast<std::byte*>(to), pattern.size(), bytes);
  });
}

void QueueStream::stage(Command& command, Staged& staged, std::span<const std::byte> data) {
  constexpr std::size_t page = 4096;
  const bool in_place = device_.info().host_allocations;
  const auto kind = in_place ? backend::MemoryKind::host : backend::MemoryKind::device;
  void* memory = device_.allocate(kind, data.size(), std::min(std::bit_ceil(data.size()), page));
  if (!memory)
    fail(sycl::errc::memory_allocation,
         text("'", device_.info().name, "' has no ", data.size(),
              " bytes for a kernel's arguments. Free some allocations."));
  staged.memory = {memory, [this, kind, bytes = data.size()](void* freed) {
                     device_.deallocate(freed, kind, bytes);
                   }};
  if (in_place) {
    std::memcpy(memory, data.data(), data.size());
  } else {
    staged.on_host.assign(data.begin(), data.end());
    command.add(enqueue_copy(memory, staged.on_host.data(), data.size()));
  }
}

backend::Ticket QueueStream::launch(const backend::Launch& launch,
                                    std::shared_ptr<backend::Timing> timing) {
  const auto& kernel = static_cast<const DriverKernel&>(launch.kernel);
  return submit(std::move(timing), [&](Command& command) {
    static constexpr std::byte clear_flag[sizeof(std::uint32_t)]{};
    Staged& flag = command.trap_flag;
    command.kernel = &kernel;
    if (!kernel.takes_closure_by_value()) stage(command, command.data, launch.closure);
    if (kernel.image().needs & needs_trap) stage(command, flag, clear_flag);
    const StagedAddresses staged{reinterpret_cast<std::uintptr_t>(command.data.memory.get()),
                                 reinterpret_cast<std::uintptr_t>(flag.memory.get())};
    command.add(enqueue_kernel(launch, staged, command.lease));
    if (!flag.on_host.empty())
      command.add(enqueue_copy(flag.on_host.data(), flag.memory.get(), flag.on_host.size()));
  });
}

backend::Ticket QueueStream::add(const std::function<Event(Lease&)>& enqueue,
                                 std::shared_ptr<backend::Timing> timing) {
  return submit(std::move(timing), [&](Command& command) { command.add(enqueue(command.lease)); });
}

bool QueueStream::is_complete(backend::Ticket ticket) {
  if (ticket <= retired_) return true;
  const std::lock_guard lock{mutex_};
  retire_finished();
  return ticket <= retired_;
}

Event QueueStream::event_of(backend::Ticket ticket) {
  const std::lock_guard lock{mutex_};
  return ticket <= retired_ ? nullptr : pending_[ticket - retired_ - 1].last;
}

void QueueStream::wait(backend::Ticket ticket) {
  if (ticket <= retired_) return;
  const Event event = event_of(ticket);
  if (!event) return;
  const int status = wait_for(event);
  const std::lock_guard lock{mutex_};
  while (retired_ + 1 < ticket) retire_oldest(outcome_of(pending_.front().last).value_or(0));
  if (retired_ < ticket) retire_oldest(status);
}

void QueueStream::drain() { wait(retired_ + pending_.size()); }

std::vector<std::exception_ptr> QueueStream::take_errors() {
  const std::lock_guard lock{mutex_};
  retire_finished();
  return std::exchange(errors_, {});
}

std::string QueueStream::first_failure() {
  const std::lock_guard lock{mutex_};
  retire_finished();
  return first_failure_;
}

void QueueStream::retire_finished() {
  while (!pending_.empty()) {
    const std::optional<int> status = outcome_of(pending_.front().last);
    if (!status) return;
    retire_oldest(*status);
  }
}

void QueueStream::retire_oldest(int status) {
  const Command& command = pending_.front();
  const Staged& flag = command.trap_flag;
  std::uint32_t trapped = 0;
  if (flag.memory)
    std::memcpy(&trapped, flag.on_host.empty() ? flag.memory.get() : flag.on_host.data(), 4);

  if (status != 0) {
    const std::string what = command.kernel ? "the kernel " + command.kernel->subject()
                                            : text("a command on '", device_.info().name, "'");
    if (first_failure_.empty()) first_failure_ = what;
    errors_.push_back(failure(sycl::errc::runtime,
                              text(what, " failed (", describe_failure(status), ")."), status));
  } else if (trapped != 0) {
    errors_.push_back(
        failure(sycl::errc::kernel, text("the kernel ", command.kernel->subject(),
                                         " trapped: a work-item failed an assertion or a check of "
                                         "the standard library. FALX_DEBUG=1 names the line.")));
  }
  if (command.timing) record_timing(command);
  forget(command.last);
  pending_.pop_front();
  ++retired_;
}

/// The device's clock has its own origin and drifts, so each command is measured from the moment
/// at which it was queued, which both clocks saw.
void QueueStream::record_timing(const Command& command) {
  const auto elapsed = [](std::uint64_t from, std::uint64_t to) { return to - std::min(from, to); };
  const Stamps last = stamps_of(command.last);
  const Stamps first = command.first ? stamps_of(command.first) : last;
  command.timing->start =
      std::max(command.submitted + elapsed(first.queued, first.start), last_end_);
  command.timing->end = command.timing->start + elapsed(first.start, last.end);
  last_end_ = command.timing->end;
}

}  // namespace falx::common
