#pragma once

#include "api.hpp"
#include "runtime/backend_interop.hpp"

#include <mutex>

namespace falx::opencl {

/// Its members are in interop.cpp, interop_memory.cpp and interop_kernels.cpp.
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

  backend::ProgramState state_of_program(void* program, void* device) override;
  void compile(void* program, std::span<void* const> devices,
               backend::ProgramState wanted) override;
  Native link(std::span<void* const> programs, std::span<void* const> devices) override;

  void* kernel_of(const backend::Kernel& kernel) override;
  backend::NativeKernelFacts describe_kernel(void* kernel) override;
  backend::NativeKernelLimits limits_of_kernel(void* kernel,
                                               const backend::Device& device) override;
  void launch(void* kernel, std::span<const backend::NativeArgument> arguments,
              const LaunchShape& shape, const backend::Device& device, void* queue) override;

private:
  Owned<cl_command_queue> queue_for_copying(void* memory);

  std::mutex arguments_mutex_;  ///< A cl_kernel holds the arguments of its next launch.
};

}  // namespace falx::opencl
