#include "runtime/commands/queue.hpp"

#include <sycl/queue.hpp>

#include "runtime/private.hpp"

#include <algorithm>

namespace falx {

QueueState::~QueueState() {
  spare_.take().reset();
  lane->close();
  try {
    lane->deliver_errors();
  } catch (...) {
    // Handlers often throw the error again, and nothing may leave a destructor.
    print_async_error(std::current_exception());
  }
}

std::unique_ptr<Command> QueueState::take_command() {
  std::unique_ptr<Command> command = spare_.take();
  return command ? std::move(command) : Command::make();
}

void QueueState::raise_barrier(const Completion& end, const std::vector<Completion>& covered) {
  const std::lock_guard lock(barrier_mutex_);
  std::erase_if(barriers_,
                [&](const Completion& old) { return std::ranges::contains(covered, old); });
  barriers_.push_back(end);
  has_barrier_ = true;
}

void QueueState::add_barriers_to(Command& command) {
  const std::lock_guard lock(barrier_mutex_);
  std::erase_if(barriers_, std::mem_fn(&Completion::is_complete));
  command.dependencies.append_range(barriers_);
  has_barrier_ = !barriers_.empty();
}

}  // namespace falx

namespace sycl {

using falx::Private;

queue::queue(const property_list& propList) : queue(device(), propList) {}
queue::queue(const async_handler& asyncHandler, const property_list& propList)
    : queue(device(), asyncHandler, propList) {}
queue::queue(const device& syclDevice, const property_list& propList)
    : queue(syclDevice, async_handler(), propList) {}
queue::queue(const device& syclDevice, const async_handler& asyncHandler,
             const property_list& propList)
    : queue(Private::make<context>(falx::state_of(syclDevice).platform().default_context),
            syclDevice, asyncHandler, propList) {}
queue::queue(const context& syclContext, const device& syclDevice, const property_list& propList)
    : queue(syclContext, syclDevice, async_handler(), propList) {}

queue::queue(const context& syclContext, const device& syclDevice,
             const async_handler& asyncHandler, const property_list& propList) {
  falx::DeviceState& target = falx::state_of(syclDevice);
  falx::state_of(syclContext).check_contains(target);
  state_ = std::make_shared<falx::QueueState>(falx::Lane::create(
      Private::state(syclContext), falx::state_of(syclContext).working_device(target), asyncHandler,
      propList));
}

queue::queue(Private, std::shared_ptr<falx::QueueState> state) : Handle(std::move(state)) {}

backend queue::get_backend() const noexcept { return state_->lane->device().platform().kind; }
context queue::get_context() const { return Private::make<context>(state_->lane->context()); }
device queue::get_device() const { return Private::make<device>(state_->lane->device()); }
bool queue::is_in_order() const { return state_->lane->is_in_order(); }
property_list queue::properties() const { return state_->lane->properties(); }

bool queue::khr_empty() const { return state_->lane->is_idle(); }
void queue::wait() { state_->lane->wait_for_all(); }
void queue::throw_asynchronous() { state_->lane->deliver_errors(); }
void queue::wait_and_throw() {
  wait();
  throw_asynchronous();
}

event queue::memcpy(void* dest, const void* src, std::size_t numBytes) {
  return memcpy(dest, src, numBytes, Events());
}
event queue::memcpy(void* dest, const void* src, std::size_t numBytes, const event& depEvent) {
  return after(depEvent, [&](handler& h) { h.memcpy(dest, src, numBytes); });
}
event queue::memcpy(void* dest, const void* src, std::size_t numBytes, const Events& depEvents) {
  return after(depEvents, [&](handler& h) { h.memcpy(dest, src, numBytes); });
}

event queue::memset(void* ptr, int value, std::size_t numBytes) {
  return memset(ptr, value, numBytes, Events());
}
event queue::memset(void* ptr, int value, std::size_t numBytes, const event& depEvent) {
  return after(depEvent, [&](handler& h) { h.memset(ptr, value, numBytes); });
}
event queue::memset(void* ptr, int value, std::size_t numBytes, const Events& depEvents) {
  return after(depEvents, [&](handler& h) { h.memset(ptr, value, numBytes); });
}

event queue::prefetch(const void* ptr, std::size_t numBytes) {
  return prefetch(ptr, numBytes, Events());
}
event queue::prefetch(const void* ptr, std::size_t numBytes, const event& depEvent) {
  return after(depEvent, [&](handler& h) { h.prefetch(ptr, numBytes); });
}
event queue::prefetch(const void* ptr, std::size_t numBytes, const Events& depEvents) {
  return after(depEvents, [&](handler& h) { h.prefetch(ptr, numBytes); });
}

event queue::mem_advise(const void* ptr, std::size_t numBytes, int advice) {
  return mem_advise(ptr, numBytes, advice, Events());
}
event queue::mem_advise(const void* ptr, std::size_t numBytes, int advice, const event& depEvent) {
  return after(depEvent, [&](handler& h) { h.mem_advise(ptr, numBytes, advice); });
}
event queue::mem_advise(const void* ptr, std::size_t numBytes, int advice,
                        const Events& depEvents) {
  return after(depEvents, [&](handler& h) { h.mem_advise(ptr, numBytes, advice); });
}

event queue::ext_oneapi_submit_barrier() {
  return submit([](handler& h) { h.ext_oneapi_barrier(); });
}
event queue::ext_oneapi_submit_barrier(const Events& waitList) {
  return submit([&](handler& h) { h.ext_oneapi_barrier(waitList); });
}

event queue::ext_oneapi_memcpy2d(void* dest, std::size_t destPitch, const void* src,
                                 std::size_t srcPitch, std::size_t width, std::size_t height,
                                 const After& depEvents) {
  return after(depEvents, [&](handler& h) {
    h.ext_oneapi_memcpy2d(dest, destPitch, src, srcPitch, width, height);
  });
}
event queue::ext_oneapi_memset2d(void* dest, std::size_t destPitch, int value, std::size_t width,
                                 std::size_t height, const After& depEvents) {
  return after(depEvents,
               [&](handler& h) { h.ext_oneapi_memset2d(dest, destPitch, value, width, height); });
}

}  // namespace sycl
