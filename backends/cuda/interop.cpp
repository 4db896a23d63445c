#include "interop.hpp"

#include "runtime/error.hpp"
#include "stream.hpp"

#include <thread>

namespace falx::cuda {
namespace {

using backend::Native;

const Device& own(const backend::Device& device) { return static_cast<const Device&>(device); }
const Stream& own(const backend::Stream& stream) { return static_cast<const Stream&>(stream); }

/// On the default stream, which does not wait for those of Falx.
void copy_and_wait(const Device& device, void* to, const void* from, std::size_t bytes) {
  const InContext scope{device.context()};
  check(api().cuMemcpyAsync(address_of(to), address_of(from), bytes, nullptr), "copy a buffer");
  check(api().cuStreamSynchronize(nullptr), "copy a buffer");
}

}  // namespace

void Interop::refuse(const char* what) {
  fail(sycl::errc::feature_not_supported,
       text("Falx does not share ", what, " with CUDA. Share the stream, and USM."));
}

Native Interop::adopt(NativeKind, void* object, void*, bool) {
  return {object, [](void*) {}};
}

void* Interop::device_of(const backend::Device& device) {
  return sycl::detail::CudaDevice{own(device).gpu().id};
}

void* Interop::context_of(const backend::Device& device) { return own(device).context(); }

void* Interop::queue_of(const backend::Stream& stream) { return own(stream).handle(); }

/// The host task's thread gets the context too, which CUDA's libraries take from there.
Native Interop::lend_queue(const backend::Stream& stream) {
  check(api().cuCtxSetCurrent(own(stream).device().context()), "enter a context");
  return adopt(NativeKind::queue, own(stream).handle(), nullptr, false);
}

std::vector<void*> Interop::devices_in(void* context) {
  if (context == nullptr)
    fail(sycl::errc::invalid,
         "make_context was given a null CUcontext. Check that it was created.");
  const InContext scope{static_cast<CUctx_st*>(context)};
  int device = 0;
  check(api().cuCtxGetDevice(&device), "find the GPU of a context");
  return {sycl::detail::CudaDevice{device}};
}

backend::QueueFacts Interop::describe_queue(void* queue) {
  CUctx_st* context = nullptr;
  check(api().cuStreamGetCtx(static_cast<CUstream_st*>(queue), &context), "describe a stream");
  return {.device = devices_in(context).front(), .in_order = true, .profiling = false};
}

std::unique_ptr<backend::Device> Interop::device_in(Native context, const backend::Device& device) {
  return std::make_unique<Device>(own(device).gpu(), static_cast<CUctx_st*>(context.get()));
}

std::unique_ptr<backend::Stream> Interop::stream_on(Native queue, backend::Device& device,
                                                    bool profiling) {
  return std::make_unique<Stream>(static_cast<Device&>(device),
                                  std::static_pointer_cast<CUstream_st>(queue), profiling);
}

void Interop::finish(void* queue, const backend::Device& device) {
  const InContext scope{own(device).context()};
  check(api().cuStreamSynchronize(static_cast<CUstream_st*>(queue)), "finish a host task's work");
}

/// It covers the commands that were submitted since, too.
Native Interop::event_of(backend::Stream& stream, backend::Ticket ticket) {
  if (stream.is_complete(ticket)) return nullptr;
  const InContext scope{own(stream).device().context()};
  const auto event = make_event(without_timing);
  check(api().cuEventRecord(event.get(), own(stream).handle()), "record an event");
  return event;
}

Native Interop::create_event(const backend::Device& device) {
  const InContext scope{own(device).context()};
  return make_event(without_timing);
}

void Interop::hold_until(void* event, std::shared_ptr<void> token) {
  std::thread{[event, token = std::move(token)] {
    api().cuEventSynchronize(static_cast<CUevent_st*>(event));
  }}.detach();
}

Native Interop::create_memory(const backend::Device& device, std::size_t bytes,
                              const ImageLayout* image) {
  if (image != nullptr) refuse("images");
  Native memory = own(device).allocate_slab(backend::MemoryKind::device, bytes);
  if (!memory) check(result::out_of_memory, text("allocate ", bytes, " bytes"));
  return memory;
}

void Interop::upload(const backend::Mirror& mirror) {
  copy_and_wait(own(mirror.device), mirror.memory, mirror.bytes.data(), mirror.bytes.size());
}

void Interop::download(const backend::Mirror& mirror) {
  copy_and_wait(own(mirror.device), mirror.bytes.data(), mirror.memory, mirror.bytes.size());
}

}  // namespace falx::cuda
