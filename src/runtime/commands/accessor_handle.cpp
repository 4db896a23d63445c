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
  Access& access = *new Access(buffer.state(), region, mode, properties);
  made.access_ = reinterpret_cast<std::uintptr_t>(&access);
  if (group != nullptr) {
    group->require(made);
    const bool on_host = target == sycl::target::host_task;
    made.first_ = access.first_element(on_host ? nullptr : &group->working_device());
  } else if (target == sycl::target::host_buffer) {
    made.first_ = access.first_element(nullptr);
    access.held_buffer = buffer.state();
    access.hold.emplace(access.use_by(nullptr));
  } else {
    made.access_ |= placeholder_bit;
  }
  *this = std::move(made);
}

void AccessorHandle::note_copied() noexcept {
  if (access() == nullptr) return;
  access()->references.fetch_add(1, std::memory_order_relaxed);
  if (capturing_command != nullptr) capturing_command->captured.push_back(this);
}

void AccessorHandle::note_moved(AccessorHandle& from) noexcept {
  from.access_ = 0;
  if (capturing_command != nullptr) capturing_command->captured.push_back(this);
}

void AccessorHandle::note_destroyed() noexcept {
  if (capturing_command != nullptr) std::erase(capturing_command->captured, this);
  if (access() != nullptr && access()->references.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    delete access();
  }
}

sycl::property_list AccessorHandle::properties() const {
  return access() != nullptr ? access()->properties : sycl::property_list();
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
