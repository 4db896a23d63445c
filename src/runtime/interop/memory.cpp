// The native side of buffers and images. Their contents pass through the host's copy.
#include "runtime/interop/memory.hpp"

#include <falx/native.hpp>

#include "runtime/error.hpp"
#include "runtime/memory/buffer.hpp"
#include "runtime/private.hpp"

namespace falx::native {
namespace {

backend::Mirror mirror_of(Contents& contents, ByteRange bytes, void* memory,
                          const backend::Device& device) {
  std::byte* start = contents.storage().locate(nullptr).address;
  return {memory, device, {start + bytes.begin, bytes.size()}, contents.image.get()};
}

}  // namespace

NativeCopy::NativeCopy(const DeviceState& device, Contents& contents, ByteRange bytes)
    : device_(&device.driver()), contents_(&contents), bytes_(bytes) {
  if (bytes.size() == 0) return;  // Drivers have no empty objects.
  backend::Interop& interop = *device_->interop();
  const bool suits = contents.adopted && bytes.size() == contents.storage().bytes() &&
                     &contents.origin->platform() == &device.platform() &&
                     interop.context_of(contents.origin->driver()) == interop.context_of(*device_);
  memory_ = suits ? contents.adopted
                  : interop.create_memory(*device_, bytes.size(), contents.image.get());
  // An adopted object that nothing has changed is up to date, and may be read-only.
  if (!suits || contents.was_written()) interop.upload(mirror());
}

bool NativeCopy::mirrors(const Contents& contents, ByteRange bytes) const {
  return contents_ == &contents && bytes_.begin == bytes.begin && bytes_.end == bytes.end;
}

backend::Mirror NativeCopy::mirror() const {
  return mirror_of(*contents_, bytes_, memory_.get(), *device_);
}

Handles get(sycl::backend wanted, const BufferHandle& object) {
  const BufferState& buffer = *object.state();
  Contents& contents = *buffer.contents();
  const Place device =
      contents.origin != nullptr ? contents.origin : contents.storage().last_device();
  if (device == nullptr || buffer.bytes().size() == 0) return {};
  backend::Interop& interop = interop_of(wanted, *device, "get_native");

  const HostHold hold({&contents, buffer.bytes(), nullptr, false, false});
  const NativeCopy copy(*device, contents, buffer.bytes());
  return {hand_out(interop, NativeKind::memory, copy.handle())};
}

std::size_t Memory::count_elements(std::size_t element_bytes) const {
  const std::size_t bytes = interop_for(owner, NativeKind::memory, handle, context, "make_buffer")
                                .size_of_buffer(handle, handle_of(state_of(context)));
  if (bytes < element_bytes) {
    fail(sycl::errc::invalid, text("make_buffer was given ", bytes, " bytes, and one element has ",
                                   element_bytes, ". Check the element type."));
  }
  return bytes / element_bytes;
}

ImageLayout Memory::layout(int dimensions) const {
  const ImageLayout found =
      interop_for(owner, NativeKind::memory, handle, context, "making an image")
          .layout_of_image(handle);
  if (found.dimensions != dimensions) {
    fail(sycl::errc::invalid,
         text("the driver's image has ", found.dimensions, " dimensions, and the SYCL image ",
              dimensions, ". Make them the same."));
  }
  return found;
}

void Memory::give_to(const BufferHandle& target, const sycl::event& available) const {
  give_to(target, available, false);
}

void Memory::give_to(const BufferHandle& target, const sycl::event& available,
                     bool is_transferred) const {
  BufferState& buffer = *target.state();
  const std::shared_ptr<Contents>& contents = buffer.contents();
  contents->origin = &first_device(context);
  backend::Interop& interop = *contents->origin->driver().interop();
  contents->adopted =
      adopt(owner, NativeKind::memory, {handle, is_transferred}, context, "make_buffer");
  const backend::Mirror mirror =
      mirror_of(*contents, buffer.bytes(), handle, contents->origin->driver());
  buffer.set_final_data([&interop, mirror](const void*) { interop.upload(mirror); });

  auto job = std::make_unique<HostJob>([&interop, mirror] { interop.download(mirror); });
  job->resources.push_back(contents);
  const auto load = std::make_shared<Task>(Task::Kind::host, nullptr, std::move(job));
  load->depend_on(Private::state(available));
  const Use use{contents.get(), buffer.bytes(), nullptr, true, true};
  order_after_buffers(load, nullptr, {&use, 1});
  contents->forget_writes();
  load->start();
}

}  // namespace falx::native
