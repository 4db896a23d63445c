// What a backend implements if programs can share objects with its driver. The runtime orders the
// work and moves the data; all members may be called from any thread.
#pragma once

#include <falx/image_layout.hpp>

#include "runtime/backend.hpp"

namespace falx::backend {

enum class NativeKind { device, context, queue, event, memory, kernel, program };

/// One reference to an object of the driver. A plain void* is such an object on loan.
using Native = std::shared_ptr<void>;

struct QueueFacts {
  void* device;
  bool in_order;
  bool profiling;
};

/// A driver's buffer or image, and the bytes on the host that mirror it.
struct Mirror {
  void* memory;
  const Device& device;  ///< In the context of `memory`.
  std::span<std::byte> bytes;
  const ImageLayout* image;  ///< Null for a buffer.
};

enum class ProgramState { source, object, executable };

struct NativeArgument {
  enum class Kind { value, pointer, local };

  int index;
  Kind kind;
  const void* data;   ///< The value's address, or the pointer itself.
  std::size_t bytes;  ///< Of the value, or of the local memory.
};

/// Arguments that are not given keep their values.
struct NativeLaunch {
  void* kernel;
  std::span<const NativeArgument> arguments;
  LaunchShape shape;
};

struct ProgramSource {
  enum class Language { opencl_c, spirv };

  Language language;
  std::string bytes;
  std::string options;
};

struct NativeKernelFacts {
  std::string name;
  std::string attributes;
  std::uint32_t arguments;
  void* program;  ///< Null if the driver cannot tell.
};

/// Of a driver's own kernel on one device. What the driver does not know is 0.
struct NativeKernelLimits {
  std::size_t max_group_size;
  std::size_t preferred_group_multiple;
  std::uint64_t private_bytes;
  std::array<std::size_t, 3> required_group_size;  ///< By axis.
  std::size_t max_sub_groups;
  std::size_t required_sub_groups;
  std::size_t sub_group_size;
};

class FALX_API Interop {
public:
  virtual ~Interop() = default;

  /// Adds a reference for the user. False if the driver counts none: the object then lasts only
  /// as long as Falx keeps it.
  virtual bool retain(NativeKind kind, void* object) = 0;
  /// Adds a reference for Falx. Without counting, Falx destroys the object if `is_transferred`.
  virtual Native adopt(NativeKind kind, void* object, void* context, bool is_transferred) = 0;

  virtual void* platform_of(const Device& device) = 0;
  virtual void* device_of(const Device& device) = 0;
  virtual void* context_of(const Device& device) = 0;
  virtual void* queue_of(const Stream& stream) = 0;
  /// A queue for a host task, which runs while other threads submit to the stream.
  virtual Native lend_queue(const Stream& stream) = 0;

  // For these three, a driver that cannot tell gives nothing, and the user must have said.
  // One that can throws errc::invalid if it does not know the object.
  virtual void* context_of(NativeKind /*kind*/, void* /*object*/) { return nullptr; }
  virtual std::vector<void*> devices_in(void* /*context*/) { return {}; }
  virtual QueueFacts describe_queue(void* /*queue*/) { return {}; }

  /// The same hardware, with its memory, kernels and streams in the user's context.
  virtual std::unique_ptr<Device> device_in(Native context, const Device& device) = 0;
  virtual std::unique_ptr<Stream> stream_on(Native queue, Device& device, bool profiling) = 0;
  /// Waits for all that is on a lent queue.
  virtual void finish(void* queue, const Device& device) = 0;

  /// Null if the stream has let go of it, which it does only once it is complete.
  virtual Native event_of(Stream& stream, Ticket ticket) = 0;
  /// An event that stays open until it is passed to `complete`.
  virtual Native create_event(const Device& device) = 0;
  /// If not, a new event is complete from the start.
  virtual bool has_open_events() const { return true; }
  virtual void complete(void* event) = 0;
  /// Releases `token` when the event is over, on any thread.
  virtual void hold_until(void* event, std::shared_ptr<void> token) = 0;

  // These two throw errc::invalid for the other kind of memory.
  virtual std::size_t size_of_buffer(void* memory, void* context) = 0;
  virtual ImageLayout layout_of_image(void* memory) = 0;
  virtual Native create_memory(const Device& device, std::size_t bytes,
                               const ImageLayout* image) = 0;
  // These two return when the copy is complete.
  virtual void upload(const Mirror& mirror) = 0;
  virtual void download(const Mirror& mirror) = 0;

  /// Throws errc::build with the driver's log, which it otherwise adds to `log`.
  virtual Native build(const ProgramSource& source, const Device& device, std::string& log) = 0;
  virtual std::vector<std::string> kernel_names(void* program) = 0;
  /// It keeps its program alive.
  virtual Native create_kernel(const Native& program, const std::string& name) = 0;

  // A driver whose programs are always executable needs none of these four.
  virtual ProgramState state_of_program(void* /*program*/, void* /*device*/) {
    return ProgramState::executable;
  }
  /// From source to `wanted`. This and `link` throw errc::build with the driver's log.
  virtual void compile(void* /*program*/, std::span<void* const> /*devices*/,
                       ProgramState /*wanted*/) {}
  virtual Native link(std::span<void* const> /*programs*/, std::span<void* const> /*devices*/) {
    return nullptr;
  }
  virtual std::optional<ProgramSource> source_of(void* /*program*/, void* /*device*/) { return {}; }

  virtual void* kernel_of(const Kernel& kernel) = 0;
  virtual void* program_of(const Kernel& kernel) = 0;
  virtual NativeKernelFacts describe_kernel(void* kernel) = 0;
  virtual NativeKernelLimits limits_of_kernel(void* kernel, const Device& device) = 0;
  /// As Stream::launch.
  virtual Ticket launch(Stream& stream, const NativeLaunch& launch,
                        std::shared_ptr<Timing> timing) = 0;
};

}  // namespace falx::backend
