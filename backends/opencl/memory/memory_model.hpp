#pragma once

#include "common/queue_stream.hpp"
#include "opencl/driver.hpp"

#include <optional>
#include <variant>

namespace falx::opencl {

/// The size of OpenCL's largest type.
inline constexpr std::size_t largest_type = 128;

/// What a kernel has been told of the allocations. It starts as zeros.
using Declared = std::array<std::uint64_t, 2>;

/// One way to give kernels raw pointers. All members may be called from any thread.
class MemoryModel {
public:
  virtual ~MemoryModel() = default;

  /// Sets the model's name and the kinds of memory that it offers.
  virtual void describe(backend::DeviceInfo& info) const = 0;

  /// Null when the memory is not to be had.
  virtual void* allocate(backend::MemoryKind kind, std::size_t bytes, std::size_t alignment) = 0;
  virtual void deallocate(void* memory, backend::MemoryKind kind) = 0;
  /// Whether a queue of this device can copy what another of its context has allocated.
  virtual bool copies_between_devices() const { return false; }

  /// Lets a kernel's next launch reach every allocation, through pointers that the driver never
  /// sees. One thread at a time may call it for a kernel.
  virtual common::Lease declare(cl_kernel kernel, Declared& declared) = 0;
  virtual cl_int set_pointer_argument(cl_kernel kernel, cl_uint index, const void* pointer) = 0;

  virtual cl_int copy(cl_command_queue queue, void* to, const void* from, std::size_t bytes,
                      cl_event* event) = 0;
  /// The pattern is one of OpenCL's types. Empty, with nothing enqueued, if the driver has no fill
  /// for this memory.
  virtual std::optional<cl_int> fill(cl_command_queue queue, void* to,
                                     std::span<const std::byte> pattern, std::size_t bytes,
                                     cl_event* event) = 0;
};

// Each is null if the device lacks the model.
std::unique_ptr<MemoryModel> make_usm_memory(const DriverDevice& device);
std::unique_ptr<MemoryModel> make_system_svm_memory(const DriverDevice& device);
std::unique_ptr<MemoryModel> make_device_address_memory(const DriverDevice& device);
std::unique_ptr<MemoryModel> make_coarse_svm_memory(const DriverDevice& device);

/// The model that FALX_OPENCL_MEMORY names, else the best that the device has; or why there is
/// none.
std::variant<std::unique_ptr<MemoryModel>, backend::LeftOut> choose_memory_model(
    const DriverDevice& device);

}  // namespace falx::opencl
