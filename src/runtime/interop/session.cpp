#include "runtime/interop/session.hpp"

#include <sycl/interop_handle.hpp>

#include "runtime/error.hpp"
#include "runtime/memory/access.hpp"
#include "runtime/scheduling/lane.hpp"

#include <algorithm>

namespace falx {

DeviceState& NativeSession::device() const { return lane_.device(); }

backend::Interop& NativeSession::interop(sycl::backend wanted) const {
  return native::interop_of(wanted, device(), "interop_handle");
}

void* NativeSession::queue(backend::Interop& interop) {
  const std::lock_guard lock(mutex_);
  if (!queue_) queue_ = interop.lend_queue(lane_.stream());
  return queue_.get();
}

void* NativeSession::memory(const AccessorHandle& accessor) {
  const Access* access = accessor.access();
  if (access == nullptr || command_.requirement_for(access) == nullptr) {
    fail(sycl::errc::invalid,
         "get_native_mem was given an accessor that is not bound to the host task's command group. "
         "Pass a placeholder to handler::require, or make the accessor with this handler.");
  }
  const std::lock_guard lock(mutex_);
  auto loan = std::ranges::find_if(loans_, [&](const Loan& each) {
    return each.copy.mirrors(*access->contents, access->buffer_bytes);
  });
  if (loan == loans_.end()) {
    loan = loans_.insert(loan, {{device(), *access->contents, access->buffer_bytes}});
  }
  loan->written |= access->writes && loan->copy.handle() != nullptr;
  return loan->copy.handle();
}

void NativeSession::finish() {
  if (queue_) device().driver().interop()->finish(queue_.get(), device().driver());
  for (const Loan& loan : loans_) {
    if (loan.written) loan.copy.copy_to_host();
  }
}

}  // namespace falx

namespace sycl {

interop_handle::interop_handle(detail::Private, falx::NativeSession& session)
    : backend_(session.device().platform().kind), state_(&session) {}

void* interop_handle::memory(backend wanted, const falx::AccessorHandle& acc) const {
  state_->interop(wanted);
  return state_->memory(acc);
}

void* interop_handle::native_queue(backend wanted) const {
  return state_->queue(state_->interop(wanted));
}

void* interop_handle::native_device(backend wanted) const {
  return state_->interop(wanted).device_of(state_->device().driver());
}

void* interop_handle::native_context(backend wanted) const {
  return state_->interop(wanted).context_of(state_->device().driver());
}

}  // namespace sycl
