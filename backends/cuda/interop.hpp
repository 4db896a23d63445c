#pragma once

#include "runtime/backend_interop.hpp"

namespace falx::cuda {

/// Shares devices, contexts, streams, events and a host task's buffers. Handles stay their
/// creator's. Modules, functions and images are refused.
class Interop final : public backend::Interop {
public:
  using Native = backend::Native;
  using NativeKind = backend::NativeKind;

  bool retain(NativeKind, void*) override { return false; }
  Native adopt(NativeKind kind, void* object, void* context, bool is_transferred) override;

  void* platform_of(const backend::Device&) override { refuse("platforms"); }
  void* device_of(const backend::Device& device) override;
  void* context_of(const backend::Device& device) override;
  using backend::Interop::context_of;
  void* queue_of(const backend::Stream& stream) override;
  Native lend_queue(const backend::Stream& stream) override;
  std::vector<void*> devices_in(void* context) override;
  backend::QueueFacts describe_queue(void* queue) override;

  std::unique_ptr<backend::Device> device_in(Native context,
                                             const backend::Device& device) override;
  std::unique_ptr<backend::Stream> stream_on(Native queue, backend::Device& device,
                                             bool profiling) override;
  void finish(void* queue, const backend::Device& device) override;

  Native event_of(backend::Stream& stream, backend::Ticket ticket) override;
  Native create_event(const backend::Device& device) override;
  bool has_open_events() const override { return false; }
  void complete(void*) override {}
  void hold_until(void* event, std::shared_ptr<void> token) override;

  std::size_t size_of_buffer(void*, void*) override { refuse("an allocation as a buffer"); }
  ImageLayout layout_of_image(void*) override { refuse("images"); }
  Native create_memory(const backend::Device& device, std::size_t bytes,
                       const ImageLayout* image) override;
  void upload(const backend::Mirror& mirror) override;
  void download(const backend::Mirror& mirror) override;

  Native build(const backend::ProgramSource&, const backend::Device&, std::string&) override {
    refuse("kernels");
  }
  std::vector<std::string> kernel_names(void*) override { refuse("kernels"); }
  Native create_kernel(const Native&, const std::string&) override { refuse("kernels"); }
  void* kernel_of(const backend::Kernel&) override { refuse("kernels"); }
  void* program_of(const backend::Kernel&) override { refuse("kernels"); }
  backend::NativeKernelFacts describe_kernel(void*) override { refuse("kernels"); }
  backend::NativeKernelLimits limits_of_kernel(void*, const backend::Device&) override {
    refuse("kernels");
  }
  backend::Ticket launch(backend::Stream&, const backend::NativeLaunch&,
                         std::shared_ptr<backend::Timing>) override {
    refuse("kernels");
  }

private:
  [[noreturn]] static void refuse(const char* what);
};

}  // namespace falx::cuda
