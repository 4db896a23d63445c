// What a backend implements. The runtime checks SYCL's rules; a backend only translates.
// Failures are thrown as sycl::exception, with the cause and the remedy in the text.
#pragma once

#include <falx/api.hpp>
#include <falx/kernel_image.hpp>
#include <falx/launch_shape.hpp>
#include <falx/region.hpp>

#include "codegen/spirv/dialect.hpp"
#include "runtime/memory/extent.hpp"

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace falx {
class DeviceVariables;
}

namespace falx::backend {

enum class DeviceType { cpu, gpu, accelerator };
enum class MemoryKind { host, device, shared };

/// What a floating-point type has beyond infinities, NaNs and rounding to nearest.
struct FloatAbilities {
  bool denormals = false;
  bool fma = false;
  bool directed_rounding = false;
  bool exact_divide_and_sqrt = false;
};

/// What a compiler of OpenCL C takes. Versions are packed as OpenCL packs them.
struct OpenClCSupport {
  std::vector<std::uint32_t> versions;
  std::vector<std::string> features;
  std::map<std::string, std::uint32_t> extensions;
};

struct DeviceInfo {
  DeviceType type = DeviceType::cpu;
  std::string name;
  std::string vendor;
  std::uint32_t vendor_id = 0;
  std::string version;
  std::string driver_version;
  std::string memory_model;  ///< For people: how this device's allocations are made.

  std::uint32_t compute_units = 0;
  std::uint32_t clock_mhz = 0;
  std::uint32_t vector_bytes = 0;
  std::size_t max_group_size = 0;
  std::array<std::size_t, 3> max_group_extent{};  ///< By axis.
  std::vector<std::size_t> sub_group_sizes;
  std::uint32_t max_sub_groups = 0;

  std::uint64_t global_memory_bytes = 0;
  std::uint64_t max_allocation_bytes = 0;
  std::uint64_t local_memory_bytes = 0;
  std::uint64_t cache_bytes = 0;
  std::uint32_t cache_line_bytes = 0;
  std::size_t max_closure_bytes = 0;
  std::size_t timer_resolution_ns = 0;

  bool fp16 = false;
  bool fp64 = false;
  bool atomic64 = false;
  bool host_allocations = false;
  bool shared_allocations = false;
  bool system_allocations = false;      ///< Kernels can use memory from malloc.
  bool concurrent_atomics = false;      ///< Host and device atomics work on the same allocation.
  bool memory_is_host_memory = false;   ///< The host can use device allocations in place.
  bool migrates_shared_memory = false;  ///< So that Stream::prefetch is of use.
  bool keeps_all_orders = false;        ///< Atomics may have any order and scope, as on a CPU.
  bool error_correction = false;

  FloatAbilities half_abilities = {};
  FloatAbilities float_abilities = {};
  std::size_t max_groups = 0;  ///< In one launch.

  std::optional<spirv::Dialect> spirv = {};     ///< Empty if the device runs no SPIR-V.
  std::optional<OpenClCSupport> opencl_c = {};  ///< Empty if its driver compiles none.

  // What the driver says of itself. Falx passes it on and makes no use of it.
  std::vector<std::string> extensions = {};
  std::string profile = {};
  std::size_t printf_buffer_bytes = 0;
  bool runs_host_functions = false;
  bool prefers_user_sync = false;
};

/// A kernel made ready for one device. Any thread may launch it.
class FALX_API Kernel {
public:
  virtual ~Kernel() = default;
  virtual std::string_view name() const = 0;
  virtual std::size_t max_group_size() const = 0;
};

/// What a kernel is loaded from. The image stays valid for as long as the Kernel does.
struct KernelSource {
  const KernelImage* image;  ///< Null in a program built without the plugin.
};

/// What a kernel may reach through one accessor.
struct View {
  std::uintptr_t first;  ///< An address, or an offset among the local accessors.
  bool is_local;
  Region region;
};

struct Launch {
  Kernel& kernel;
  void (*host_entry)(const void* closure);  ///< The host's own copy of the kernel, or null.
  LaunchShape shape;                        ///< Not empty, and within the device's limits.
  std::span<const std::byte> closure;       ///< Valid only during the call.
  std::size_t closure_alignment;
  std::size_t local_bytes;               ///< Without the group scratch, which the backend adds.
  std::span<const Extent> buffers{};     ///< Those of its accessors. Valid only during the call.
  DeviceVariables* variables = nullptr;  ///< For `host_entry`, which looks them up as it runs.
  std::span<const View> views{};         ///< Only under FALX_DEBUG. Valid only during the call.
};

/// When a command ran, in nanoseconds of std::chrono::steady_clock.
struct Timing {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

/// Numbers the commands of one stream from 1 up. Ticket 0 is always complete.
using Ticket = std::uint64_t;

/// Runs commands in order, and makes progress whether or not anyone waits.
///
/// The runtime submits from one thread at a time; the other calls may come from any thread at any
/// time. It keeps memory and kernels alive until their command completes. A `timing` that is not
/// null is filled in by the time that `wait` returns for its ticket, or `is_complete` says true.
class FALX_API Stream {
public:
  /// Waits for all commands.
  virtual ~Stream() = default;

  /// Either side may be plain host memory, or an allocation of a device that this one reaches.
  virtual Ticket copy(void* to, const void* from, std::size_t bytes,
                      std::shared_ptr<Timing> timing) = 0;
  /// Writes `count` copies of a pattern of any size. The pattern is valid only during the call.
  virtual Ticket fill(void* to, std::span<const std::byte> pattern, std::size_t count,
                      std::shared_ptr<Timing> timing) = 0;
  /// A hint that the device will use this memory, which may be of any kind.
  virtual Ticket prefetch(const void* /*memory*/, std::size_t /*bytes*/,
                          std::shared_ptr<Timing> timing) {
    return copy(nullptr, nullptr, 0, std::move(timing));
  }
  virtual Ticket launch(const Launch& launch, std::shared_ptr<Timing> timing) = 0;
  /// A compilation that `launch` would otherwise wait for. The runtime runs it beside others, and
  /// holds the launch back until it is over. Any thread may ask.
  virtual std::function<void()> compilation_for(const Launch& /*launch*/) { return nullptr; }

  virtual bool is_complete(Ticket ticket) = 0;
  virtual void wait(Ticket ticket) = 0;
  /// Waits for what the program itself has put on the driver's queue, too.
  virtual void wait_for_native_work() {}

  /// The failures of completed commands, each returned once. A failed command still completes.
  virtual std::vector<std::exception_ptr> take_errors() = 0;

  /// The program has the driver's queue from now on, and may add work of its own at any time.
  void share() { is_shared_ = true; }
  bool is_shared() const { return is_shared_; }

private:
  std::atomic<bool> is_shared_ = false;
};

struct StreamOptions {
  bool profiling = false;
  /// Run the host's own copy of each kernel on fibers. Only the host backend is asked to.
  bool fibers = false;
};

class Interop;

/// All members may be called from any thread.
class FALX_API Device {
public:
  virtual ~Device() = default;
  virtual const DeviceInfo& info() const = 0;

  /// Null when the memory is not to be had. The size is not 0; the alignment is a power of two.
  virtual void* allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) = 0;
  virtual void deallocate(void* memory, MemoryKind kind, std::size_t bytes) = 0;

  virtual std::unique_ptr<Kernel> load(const KernelSource& source) = 0;
  virtual std::unique_ptr<Stream> create_stream(const StreamOptions& options) = 0;

  /// Whether this device can copy to and from the memory of `other`, which is of its platform.
  virtual bool reaches(const Device& /*other*/) const { return false; }
  /// The parts of the hardware that have memory of their own. It is called once.
  virtual std::vector<std::unique_ptr<Device>> make_sub_devices() { return {}; }

  /// Null if the backend has no objects to share with a program.
  virtual Interop* interop() const { return nullptr; }
};

struct Platform {
  std::string name;
  std::string vendor;
  std::string version;
  std::vector<std::unique_ptr<Device>> devices;
  std::vector<std::string> extensions = {};  ///< Those that all its devices have.
};

/// A driver or a device that Falx cannot use.
struct LeftOut {
  std::string what;
  std::string reason;
  std::string remedy;
};

struct Inventory {
  std::vector<Platform> platforms;
  std::vector<LeftOut> left_out;
};

}  // namespace falx::backend

/// The one export of lib/falx/libfalx-NAME.so, called once. The library is never unloaded, and
/// its devices are never destroyed.
extern "C" FALX_API void falx_discover(falx::backend::Inventory& inventory);
