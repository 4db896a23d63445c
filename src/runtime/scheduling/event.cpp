#include <sycl/event.hpp>

#include "runtime/error.hpp"
#include "runtime/private.hpp"
#include "runtime/scheduling/lane.hpp"

namespace sycl {
namespace {

/// Tells apart the events that stand for no command.
std::atomic<std::uint64_t> empty_events = 0;

}  // namespace

event::event() : Handle({nullptr, empty_events.fetch_add(1, std::memory_order_relaxed), nullptr}) {}
event::event(detail::Private, falx::Completion end) : Handle(std::move(end)) {}
event::event(const event&) = default;
event::event(event&&) noexcept = default;
event& event::operator=(const event&) = default;
event& event::operator=(event&&) noexcept = default;
event::~event() = default;

device event::owner() const {
  if (state_.task && state_.task->adopted)
    return falx::Private::make<device>(state_.task->adopted->device);
  const falx::Lane* lane = state_.submitted_to();
  return lane != nullptr ? falx::Private::make<device>(lane->device()) : device();
}

backend event::get_backend() const noexcept { return owner().get_backend(); }

std::vector<event> event::get_wait_list() {
  std::vector<event> events;
  if (!state_.task) return events;
  for (auto& end : state_.task->dependencies()) {
    events.push_back(falx::Private::make<event>(std::move(end)));
  }
  return events;
}

void event::wait() { state_.wait(); }

void event::wait(const std::vector<event>& eventList) {
  for (const event& each : eventList) each.state_.wait();
}

void event::wait_and_throw() { wait_and_throw({*this}); }

void event::wait_and_throw(const std::vector<event>& eventList) {
  wait(eventList);
  for (const event& each : eventList) {
    if (const auto& task = each.state_.task) {
      for (const auto& earlier : task->upstream()) {
        // The handler of a queue that is gone may refer to objects that are gone too.
        const auto lane = earlier.lock();
        if (lane && !lane->is_closed()) lane->deliver_errors();
      }
    }
    if (falx::Lane* lane = each.state_.submitted_to()) lane->deliver_errors();
  }
}

info::event_command_status event::query(info::event::command_execution_status) const {
  if (state_.task) return state_.task->status(state_.ticket);
  return state_.lane ? state_.lane->status(state_.ticket) : info::event_command_status::complete;
}

std::uint64_t event::time_of(detail::Moment moment) const {
  const auto* profile = state_.task ? state_.task->profile() : nullptr;
  if (profile == nullptr) {
    falx::fail(errc::invalid,
               "this event has no profiling information. Construct its queue with "
               "property::queue::enable_profiling.");
  }
  if (moment == detail::Moment::submit) return profile->submitted;

  if (moment == detail::Moment::start && state_.task->wait_until_running()) {
    return profile->last.start;
  }

  state_.wait();
  // A device's clock is mapped onto the host's with some error, which must not undo the order.
  const auto& first = profile->first.end != 0 ? profile->first : profile->last;
  const std::uint64_t start = std::max(first.start, profile->submitted);
  if (moment == detail::Moment::start) return start;
  return start + (std::max(profile->last.end, first.start) - first.start);
}

}  // namespace sycl
