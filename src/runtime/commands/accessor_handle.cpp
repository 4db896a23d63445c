#include <falx/accessor_handle.hpp>

#include "runtime/commands/command.hpp"
#include "runtime/error.hpp"
#include "runtime/memory/access.hpp"

#include <algorithm>

namespace falx {

AccessorHandle::AccessorHandle(const BufferHandle& buffer, CommandGroup* group,
                               const Region& region, sycl::access_mode mode, sycl::target target,
                               const sycl::property_list& properties) {
  // A local owner, because this object's destructor does not run if its constructor throws.
  AccessorHandle made;
  Access& access = *(made.access_ = new Access(buffer.state(), region, mode, properties));
  if (group != nullptr) {
    group->require(made);
    const bool on_host = target == sycl::target::host_task;
    made.first_ = access.first_element(on_host ? nullptr : &group->working_device());
  } else if (target == sycl::target::host_buffer) {
    made.first_ = access.first_element(nullptr);
    access.held_buffer = buffer.state();
    access.hold.emplace(access.use_by(nullptr));
  } else {
    access.is_placeholder = true;
  }
  *this = std::move(made);
}

void AccessorHandle::note_copied() noexcept {
  if (access_ == nullptr) return;
  access_->references.fetch_add(1, std::memory_order_relaxed);
  if (capturing_command != nullptr) capturing_command->captured.push_back(this);
}

void AccessorHandle::note_moved(AccessorHandle& from) noexcept {
  from.access_ = nullptr;
  if (capturing_command != nullptr) capturing_command->captured.push_back(this);
}

void AccessorHandle::note_destroyed() noexcept {
  if (capturing_command != nullptr) std::erase(capturing_command->captured, this);
  if (access_ != nullptr && access_->references.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    delete access_;
  }
}

bool AccessorHandle::is_placeholder() const {
  return access_ != nullptr && access_->is_placeholder;
}

sycl::property_list AccessorHandle::properties() const {
  return access_ != nullptr ? access_->properties : sycl::property_list();
}

LocalHandle::LocalHandle(CommandGroup& group, const Region& whole, std::size_t alignment)
    : offset_(group.local_memory(byte_size(whole), alignment)) {
  static std::atomic<std::uint32_t> made = 0;
  identity_ = made.fetch_add(2, std::memory_order_relaxed) + 1;  // Odd, so never 0.
}

void LocalHandle::note_copied() const noexcept {
  if (capturing_command != nullptr && identity_ != 0) {
    capturing_command->captured_local_accessor = true;
  }
}

}  // namespace falx
