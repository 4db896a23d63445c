#include "runtime/memory/buffer.hpp"

#include <sycl/memory_properties.hpp>

#include "runtime/error.hpp"
#include "runtime/private.hpp"
#include "runtime/scheduling/lane.hpp"
#include "runtime/scheduling/workers.hpp"

#include <cstring>

namespace falx {
namespace {

/// A host task may hold the last copy of a buffer that it uses. The buffer then waits for that
/// task, which cannot be done by the thread that is retiring it.
void destroy(const BufferState* state) {
  if (Task::is_retiring()) {
    workers::run_host_job([state] { delete state; });
  } else {
    delete state;
  }
}

std::size_t checked_size(const Region& whole) {
  const std::size_t bytes = byte_size(whole);
  if (bytes > PTRDIFF_MAX) {
    fail(sycl::errc::memory_allocation,
         text("a buffer of ", join(std::span(whole.extent).last(whole.dimensions), " x "),
              " elements of ", whole.element_bytes,
              " bytes is larger than the address space. Check how its range was computed."));
  }
  return bytes;
}

ByteRange checked_part(const BufferState& parent, const Region& part) {
  if (parent.is_sub_buffer()) {
    fail(sycl::errc::invalid,
         "a sub-buffer cannot be made from a sub-buffer. Make it from the whole buffer.");
  }
  if (!is_within_array(part)) {
    fail(sycl::errc::invalid, text("a sub-buffer of ", describe(part),
                                   " reaches outside it. Use a smaller range or offset."));
  }
  if (!is_contiguous(part)) {
    fail(sycl::errc::invalid, text("a sub-buffer of ", describe(part),
                                   " is not contiguous. Use whole rows, or a ranged accessor."));
  }
  return {byte_offset(part), byte_offset(part) + byte_size(part)};
}

}  // namespace

BufferState::BufferState(std::size_t bytes, std::size_t alignment, HostData data,
                         const HostAllocator& allocator, const sycl::property_list& properties)
    : data_(std::move(data)),
      contents_(std::make_shared<Contents>(bytes, alignment)),
      bytes_{0, bytes},
      properties_(properties) {
  if (bytes == 0) return;
  void* user_memory = const_cast<void*>(data_.address);
  if (user_memory != nullptr && data_.use != HostData::Use::copy) {
    contents_->storage().use_host_memory({std::shared_ptr<void>(), user_memory});
    contents_->start_on_host();
    works_in_user_memory_ = true;
    // Under a mutex, each command leaves its result there.
    if (data_.use == HostData::Use::write_back && mutex() == nullptr) {
      final_data_ = [user_memory, bytes](const void* result) {
        if (result != user_memory) std::memcpy(user_memory, result, bytes);
      };
    }
    return;
  }

  if (allocator) {
    auto memory = allocator();
    if (!memory) {
      fail(sycl::errc::memory_allocation,
           text("the buffer's allocator returned null for ", bytes, " bytes. Use less memory."));
    }
    contents_->storage().use_host_memory(std::move(memory));
  }
  if (user_memory != nullptr) std::memcpy(initialize(), user_memory, bytes);
}

BufferState::BufferState(std::shared_ptr<BufferState> parent, ByteRange bytes)
    : parent_(std::move(parent)),
      contents_(parent_->contents_),
      bytes_(bytes),
      properties_(parent_->properties_) {}

BufferState::~BufferState() {
  try {
    finish();
  } catch (...) {
    const auto lane = contents_->lane_with_a_copy();
    if (lane && !lane->is_closed()) {
      lane->wait_for_issued();  // Those commands may read the program's memory.
      lane->errors().add(std::current_exception());
      return;
    }
    print_async_error(std::current_exception());
    std::terminate();  // With no queue to tell it, the program would go on without its result.
  }
}

std::mutex* BufferState::mutex() const {
  return static_cast<std::mutex*>(Private::state(properties_).mutex);
}

void BufferState::finish() {
  // Under its mutex the program may have changed the contents without an accessor.
  const bool written = contents_->was_written() || mutex() != nullptr;
  const bool write_back = final_data_ && (write_back_ == WriteBack::always ||
                                          (write_back_ == WriteBack::if_written && written));
  const bool borrows = data_.address != nullptr || mutex() != nullptr || contents_->adopted;
  if (!write_back && !borrows) return;

  // As a writer, so that it also waits for the commands that are reading the user's memory.
  const HostHold hold({contents_.get(), bytes_, nullptr, true, !write_back});
  if (!write_back) return;
  const auto lock =
      mutex() != nullptr ? std::unique_lock(*mutex()) : std::unique_lock<std::mutex>();
  final_data_(contents_->storage().locate(nullptr).address + bytes_.begin);
}

void* BufferState::initialize() {
  contents_->start_on_host();
  return contents_->storage().locate(nullptr).address;
}

void BufferState::set_final_data(FinalData destination) {
  spare_user_memory();
  final_data_ = std::move(destination);
}

void BufferState::set_write_back(bool enabled) {
  if (!enabled) spare_user_memory();
  write_back_ = enabled ? WriteBack::always : WriteBack::never;
}

/// A program that turns the write-back off expects its memory to stay as it is, as on a GPU.
void BufferState::spare_user_memory() {
  if (data_.use != HostData::Use::write_back || mutex() != nullptr) return;
  if (properties_.has_property<sycl::property::buffer::use_host_ptr>()) return;
  if (properties_.has_property<sycl::property::image::use_host_ptr>()) return;
  if (std::exchange(works_in_user_memory_, false)) contents_->storage().leave_host_memory();
}

BufferHandle::BufferHandle(const Region& whole, std::size_t alignment, HostData data,
                           const HostAllocator& allocator, const sycl::property_list& properties)
    : state_(
          new BufferState(checked_size(whole), alignment, std::move(data), allocator, properties),
          destroy) {}

BufferHandle::BufferHandle(const BufferHandle& parent, const Region& part)
    : state_(new BufferState(parent.state_, checked_part(*parent.state_, part)), destroy) {}

void* BufferHandle::initialize() { return state_->initialize(); }
void BufferHandle::set_final_data(FinalData destination) {
  state_->set_final_data(std::move(destination));
}
void BufferHandle::set_write_back(bool enabled) { state_->set_write_back(enabled); }
bool BufferHandle::is_sub_buffer() const { return state_->is_sub_buffer(); }
sycl::property_list BufferHandle::properties() const { return state_->properties(); }

void BufferHandle::check_reinterpretation(const Region& whole) const {
  if (byte_size(whole) != state_->bytes().size()) {
    fail(sycl::errc::invalid,
         text("a buffer of ", state_->bytes().size(), " bytes cannot be reinterpreted as ",
              byte_size(whole), " bytes. Choose a type and a range of the same total size."));
  }
}

}  // namespace falx
