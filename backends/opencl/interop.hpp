#pragma once

#include "api.hpp"
#include "runtime/backend_interop.hpp"

namespace falx::opencl {

/// Its members are in interop.cpp, and those for memory in interop_memory.cpp.
class Interop final : public backend::Interop {
public:
  using Native = backend::Native;
  using NativeKind = backend::NativeKind;

  void retain(NativeKind kind, void* object) override;
  Native share(NativeKind kind, void* object) override;

  void* platform_of(const backend::Device& device) override;
  void* device_of(const backend::Device& device) override;
  void* context_of(const backend::Device& device) override;
  void* queue_of(const backend::Stream& stream) override;
  void* context_of(NativeKind kind, void* object) override;
  std::vector<void*> devices_in(void* context) override;

  std::unique_ptr<backend::Device> device_in(void* context, const backend::Device& device) override;
  backend::QueueFacts describe_queue(void* queue) override;
  std::unique_ptr<backend::Stream> stream_on(void* queue, const backend::Device& device) override;
  void finish(void* queue) override;

  Native event_of(backend::Stream& stream, backend::Ticket ticket) override;
  Native create_event(void* context) override;
  void complete(void* event) override;
  void hold_until(void* event, std::shared_ptr<void> token) override;

  std::size_t size_of_buffer(void* memory) override;
  ImageLayout layout_of_image(void* memory) override;
  Native create_memory(void* context, std::size_t bytes, const ImageLayout* image) override;
  void upload(const backend::Mirror& mirror) override;
  void download(const backend::Mirror& mirror) override;

private:
  Owned<cl_command_queue> queue_for_copying(void* memory);
};

}  // namespace falx::opencl
