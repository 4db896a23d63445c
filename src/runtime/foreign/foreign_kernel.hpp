// Kernels that are not written in SYCL. They take their arguments from handler::set_arg.
#pragma once

#include <sycl/kernel.hpp>

#include "jit/protocol.hpp"
#include "runtime/commands/command.hpp"

namespace falx {

class ForeignKernel {
public:
  virtual ~ForeignKernel() = default;

  virtual const std::string& name() const = 0;
  virtual std::string attributes() const = 0;
  virtual std::uint32_t count_arguments() const = 0;
  virtual sycl::detail::KernelFacts facts_on(DeviceState& device) const = 0;
  /// The driver's object; null if Falx has compiled the kernel.
  virtual void* handle() const { return nullptr; }

  /// Adds the launch, with the command's arguments and `foreign_shape`.
  virtual void add_to(Command& command, DeviceState& device) const = 0;
};

struct DriverBuild {
  const DeviceState* device;  ///< Null if it serves all of its context.
  backend::Native kernel;
};

std::shared_ptr<const ForeignKernel> make_driver_kernel(backend::Interop& interop,
                                                        std::vector<DriverBuild> builds);
std::shared_ptr<const ForeignKernel> make_compiled_kernel(jit::OpenClKernel compiled);

/// What an accessor passes: the start of its buffer on `device`. It notes the buffer's extent.
void* address_for(const AccessorHandle& accessor, Command& command, const DeviceState& device);

}  // namespace falx
