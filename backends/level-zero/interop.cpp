#include "interop.hpp"

#include "runtime/error.hpp"
#include "stream.hpp"

#include <thread>

namespace falx::level_zero {
namespace {

using backend::Native;

const Device& own(const backend::Device& device) { return static_cast<const Device&>(device); }

template <typename Handle>
Native owning(void* object, ze_result_t (*destroy)(Handle)) {
  return Shared<Handle>{static_cast<Handle>(object), destroy};
}

Queue another_list(const Device& device) {
  return make_immediate_list(device.driver(), device.engines().compute.value_or(0));
}

[[noreturn]] void refuse_images() {
  fail(sycl::errc::feature_not_supported,
       "Falx does not share images with Level Zero. Share a buffer, or USM.");
}

}  // namespace

bool Interop::retain(NativeKind, void*) { return false; }

Native Interop::adopt(NativeKind kind, void* object, void* context, bool is_transferred) {
  if (!object) fail(sycl::errc::invalid, "a Level Zero handle is null. Check that it was created.");
  if (kind == NativeKind::queue)
    return wrap_queue(*static_cast<native::LevelZeroQueue*>(object), is_transferred);
  if (!is_transferred) return {object, [](void*) {}};
  switch (kind) {
    case NativeKind::context: return owning(object, api().zeContextDestroy);
    case NativeKind::event: return owning(object, api().zeEventDestroy);
    case NativeKind::kernel: return owning(object, api().zeKernelDestroy);
    case NativeKind::program: return owning(object, api().zeModuleDestroy);
    default: break;
  }
  return {object, [context](void* memory) {
            api().zeMemFree(static_cast<ze_context_handle_t>(context), memory);
          }};
}

void* Interop::platform_of(const backend::Device& device) { return own(device).driver().driver; }
void* Interop::device_of(const backend::Device& device) { return own(device).driver().id; }
void* Interop::context_of(const backend::Device& device) {
  return own(device).driver().context->get();
}

void* Interop::queue_of(const backend::Stream& stream) {
  return static_cast<const Stream&>(stream).queue().get();
}

/// Only one thread at a time may use a command list.
Native Interop::lend_queue(const backend::Stream& stream) {
  return another_list(static_cast<const Stream&>(stream).device());
}

std::unique_ptr<backend::Device> Interop::device_in(Native context, const backend::Device& device) {
  DriverDevice twin = own(device).driver();
  twin.context = std::make_shared<Context>(std::move(context));
  return std::make_unique<Device>(twin);
}

std::unique_ptr<backend::Stream> Interop::stream_on(Native queue, backend::Device& device,
                                                    bool profiling) {
  return std::make_unique<Stream>(static_cast<Device&>(device),
                                  std::static_pointer_cast<native::LevelZeroQueue>(queue),
                                  profiling);
}

void Interop::finish(void* queue, const backend::Device& device) {
  ze_command_list_handle_t list = static_cast<native::LevelZeroQueue*>(queue)->immediate_list;
  const auto end = own(device).events(false).take();
  check(api().zeCommandListAppendBarrier(list, end.get(), 0, nullptr), "add a barrier");
  check(api().zeEventHostSynchronize(end.get(), UINT64_MAX), "finish the commands of a list");
}

Native Interop::event_of(backend::Stream& stream, backend::Ticket ticket) {
  return static_cast<Stream&>(stream).native_event_of(ticket);
}

Native Interop::create_event(const backend::Device& device) {
  return own(device).events(false).take();
}

void Interop::complete(void* event) {
  check(api().zeEventHostSignal(static_cast<ze_event_handle_t>(event)), "signal an event");
}

/// Level Zero has no callbacks.
void Interop::hold_until(void* event, std::shared_ptr<void> token) {
  std::thread{[event, token = std::move(token)] {
    api().zeEventHostSynchronize(static_cast<ze_event_handle_t>(event), UINT64_MAX);
  }}.detach();
}

std::size_t Interop::size_of_buffer(void* memory, void* context) {
  void* start = nullptr;
  std::size_t bytes = 0;
  api().zeMemGetAddressRange(static_cast<ze_context_handle_t>(context), memory, &start, &bytes);
  if (start != memory)
    fail(sycl::errc::invalid,
         "make_buffer was not given the start of an allocation of the context. Pass what "
         "zeMemAllocDevice, zeMemAllocShared or zeMemAllocHost returned.");
  return bytes;
}

ImageLayout Interop::layout_of_image(void*) { refuse_images(); }

Native Interop::create_memory(const backend::Device& device, std::size_t bytes,
                              const ImageLayout* image) {
  if (image) refuse_images();
  Native memory = own(device).allocate_slab(backend::MemoryKind::device, bytes);
  if (!memory) check(ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY, text("allocate ", bytes, " bytes"));
  return memory;
}

void Interop::copy_and_wait(const backend::Device& device, void* to, const void* from,
                            std::size_t bytes) {
  const Queue queue = another_list(own(device));
  check(api().zeCommandListAppendMemoryCopy(queue->immediate_list, to, from, bytes, nullptr, 0,
                                            nullptr),
        "copy a buffer");
  finish(queue.get(), device);
}

void Interop::upload(const backend::Mirror& mirror) {
  copy_and_wait(mirror.device, mirror.memory, mirror.bytes.data(), mirror.bytes.size());
}

void Interop::download(const backend::Mirror& mirror) {
  copy_and_wait(mirror.device, mirror.bytes.data(), mirror.memory, mirror.bytes.size());
}

}  // namespace falx::level_zero
