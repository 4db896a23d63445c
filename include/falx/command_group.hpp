// The compiled core of sycl::handler: it records one command, checks it and submits it.
#pragma once

#include <falx/accessor_handle.hpp>
#include <falx/device_variable.hpp>
#include <falx/kernel_entry.hpp>
#include <falx/launch_shape.hpp>
#include <sycl/device.hpp>
#include <sycl/event.hpp>
#include <sycl/ext/oneapi/kernel_properties/properties.hpp>
#include <sycl/specialization_constants.hpp>

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace sycl {
class interop_handle;
}

namespace falx {

struct BundledKernel;
struct BundleState;
struct Command;
struct QueueState;
class StreamHandle;

class FALX_API HostTask {
public:
  virtual ~HostTask() = default;
  virtual void run(const sycl::interop_handle& handle) = 0;
};

template <typename F>
struct Unwrapped<WithKernelHandler<F>> : Unwrapped<F> {};
template <typename F, typename Properties>
struct Unwrapped<WithKernelProperties<F, Properties>> : Unwrapped<F> {};

/// Where the value of a device variable lies within it.
struct VariableValue {
  const DeviceVariableHeader& variable;
  std::size_t variable_bytes;
  std::size_t offset;
  std::size_t bytes;
};

/// Rows that start `pitch` elements apart.
struct Rows {
  const void* first;
  std::size_t pitch;
};

/// How many work-items a hierarchical kernel gets along an axis, if its launch does not say.
FALX_API std::size_t default_group_size(KernelDescriptor& kernel, int axis);

class FALX_API CommandGroup {
public:
  explicit CommandGroup(QueueState& queue);
  CommandGroup(const CommandGroup&) = delete;
  CommandGroup& operator=(const CommandGroup&) = delete;
  ~CommandGroup();

  sycl::device device() const;
  DeviceState& working_device() const;

  void depend_on(const sycl::event& event);
  void require(const AccessorHandle& accessor);
  /// Holds `resource` until the command completes.
  void keep_alive(std::shared_ptr<const void> resource);
  /// Device memory that lives until the command completes.
  void* scratch_memory(std::size_t bytes, std::size_t alignment);
  /// Returns an offset into the local memory of this group's kernels.
  std::size_t local_memory(std::size_t bytes, std::size_t alignment);

  void use_bundle(std::shared_ptr<const BundleState> bundle);
  void set_constant(const void* id, const void* value, std::size_t size, std::size_t alignment);
  const void* constant(const void* id) const;

  /// `function`, made to take just `Arguments` if it takes a kernel_handler after them, and with
  /// the properties that it embeds.
  template <typename... Arguments, typename F>
  decltype(auto) adapt_kernel(const F& function) {
    if constexpr (embeds_properties<F>) {
      auto adapted = adapt_kernel<Arguments...>(falx::with_embedded_properties(function));
      return adapted;
    } else if constexpr (takes_kernel_handler<F, Arguments...>()) {
      return WithKernelHandler<F>{function, kernel_constants()};
    } else {
      return function;
    }
  }

  /// Throws if the user has asked for an action already. One action may be made of several of the
  /// operations below, which run in order.
  void begin_action(const char* name);

  template <typename Name, KernelKind Kind, int Dimensions, typename Body>
  void add_kernel(const LaunchShape& shape, const Body& body) {
    KernelDescriptor& kernel = kernel_descriptor<Name, Body, Kind, Dimensions>();
    if constexpr (std::is_trivially_copyable_v<Body>) {
      add_launch(kernel, shape, &body, sizeof(Body), alignof(Body));
    } else {
      const Capture capture(*this);
      const Body closure(body);  // NOLINT(performance-unnecessary-copy-initialization)
      add_launch(kernel, shape, &closure, sizeof(Body), alignof(Body));
    }
  }

  template <typename Task, typename... Arguments>
  void add_host_task(Arguments&&... arguments) {
    const Capture capture(*this);
    adopt_host_task(new Task(std::forward<Arguments>(arguments)...));
  }

  // A kernel that is not written in SYCL, and its arguments.
  void add_foreign_kernel(const BundledKernel& kernel, const LaunchShape& shape);
  void set_value_argument(int index, const void* value, std::size_t bytes);
  void set_pointer_argument(int index, const void* pointer);
  void set_local_argument(int index, std::size_t bytes);
  void set_memory_argument(int index, const AccessorHandle& accessor);

  void add_copy(void* to, const void* from, std::size_t count, std::size_t element_bytes);
  void add_copy(const AccessorHandle& to, const void* from);
  void add_copy(void* to, const AccessorHandle& from);
  void add_copy(const AccessorHandle& to, const AccessorHandle& from);
  void add_fill(void* to, const void* pattern, std::size_t pattern_bytes, std::size_t count);
  void add_fill(const AccessorHandle& to, const void* element);
  void add_copy(Rows to, Rows from, std::size_t width, std::size_t height,
                std::size_t element_bytes);
  void add_fill(Rows to, const void* pattern, std::size_t pattern_bytes, std::size_t width,
                std::size_t height);
  /// The device's copy of `count` elements from the element `first` on. Throws if they do not fit.
  void* locate(const VariableValue& value, std::size_t first, std::size_t count,
               std::size_t element_bytes);
  /// Later commands of the queue will follow this one, which may follow all earlier ones.
  void add_barrier(bool follows_all);
  void add_prefetch(const void* memory, std::size_t bytes);
  void add_update_host(const AccessorHandle& accessor);

  sycl::event submit();

private:
  friend StreamHandle;

  /// While one lives, the accessors that this thread copies are noted as parts of a closure.
  class FALX_API Capture {
  public:
    explicit Capture(CommandGroup& group);
    Capture(const Capture&) = delete;
    Capture& operator=(const Capture&) = delete;
    ~Capture();

  private:
    Command& command_;
  };

  /// They are those of the next kernel once it is added, and live until the command completes.
  const SpecializationValues* kernel_constants();
  void add_launch(KernelDescriptor& kernel, const LaunchShape& shape, const void* closure,
                  std::size_t bytes, std::size_t alignment);
  void adopt_host_task(HostTask* task);
  void bind_accessors();

  QueueState& queue_;
  Command* command_;  ///< Owned. A std::unique_ptr would cost every file 10 ms to compile.
};

}  // namespace falx
