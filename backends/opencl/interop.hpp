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

  bool retain(NativeKind kind, void* object) override;
  Native adopt(NativeKind kind, void* object, void* context, bool is_transferred) override;

  void* platform_of(const backend::Device& device) override;
  void* device_of(const backend::Device& device) override;
  void* context_of(const backend::Device& device) override;
  void* queue_of(const backend::Stream& stream) override;
  Native lend_queue(const backend::Stream& stream) override;
  void* context_of(NativeKind kind, void* object) override;
  std::vector<void*> devices_in(void* context) override;
  backend::QueueFacts describe_queue(void* queue) override;

  std::unique_ptr<backend::Device> device_in(Native context,
                                             const backend::Device& device) override;
  std::unique_ptr<backend::Stream> stream_on(Native queue, backend::Device& device,
                                             bool profiling) override;
  void finish(void* queue, const backend::Device& device) override;

  Native event_of(backend::Stream& stream, backend::Ticket ticket) override;
  Native create_event(const backend::Device& device) override;
  void complete(void* event) override;
  void hold_until(void* event, std::shared_ptr<void> token) override;

  std::size_t size_of_buffer(void* memory, void* context) override;
  ImageLayout layout_of_image(void* memory) override;
  Native create_memory(const backend::Device& device, std::size_t bytes,
                       const ImageLayout* image) override;
  void upload(const backend::Mirror& mirror) override;
  void download(const backend::Mirror& mirror) override;

  Native build(const backend::ProgramSource& source, const backend::Device& device,
               std::string& log) override;
  std::vector<std::string> kernel_names(void* program) override;
  Native create_kernel(const Native& program, const std::string& name) override;
  backend::ProgramState state_of_program(void* program, void* device) override;
  void compile(void* program, std::span<void* const> devices,
               backend::ProgramState wanted) override;
  Native link(std::span<void* const> programs, std::span<void* const> devices) override;
  std::optional<backend::ProgramSource> source_of(void* program, void* device) override;

  void* kernel_of(const backend::Kernel& kernel) override;
  void* program_of(const backend::Kernel& kernel) override;
  backend::NativeKernelFacts describe_kernel(void* kernel) override;
  backend::NativeKernelLimits limits_of_kernel(void* kernel,
                                               const backend::Device& device) override;
  backend::Ticket launch(backend::Stream& stream, const backend::NativeLaunch& launch,
                         std::shared_ptr<backend::Timing> timing) override;

private:
  Owned<cl_command_queue> queue_for_copying(const backend::Device& device);

  std::mutex arguments_mutex_;  ///< A cl_kernel holds the arguments of its next launch.
};

}  // namespace falx::opencl
