// A kernel that a driver has built.
#include <sycl/interop_handle.hpp>

#include "runtime/error.hpp"
#include "runtime/foreign/foreign_kernel.hpp"
#include "runtime/interop/session.hpp"
#include "runtime/memory/access.hpp"
#include "runtime/private.hpp"
#include "runtime/scheduling/lane.hpp"

#include <algorithm>

namespace falx {
namespace {

using backend::NativeArgument;

bool is_image(const Command::Argument& argument) {
  const Access* access = argument.accessor.access();
  return access != nullptr && access->contents->image != nullptr;
}

/// An image must become an object of the driver, so its kernel is launched by a host task, to
/// which memory can be lent.
class LaunchWithImages final : public HostTask {
public:
  explicit LaunchWithImages(void* kernel) : kernel_(kernel) {}

  void run(const sycl::interop_handle& handle) override {
    NativeSession& session = state_of(handle);
    backend::Interop& interop = session.interop(handle.get_backend());
    const auto& given = session.command().arguments;
    std::vector<void*> memories(given.size());
    std::vector<NativeArgument> arguments(given.size());
    for (std::size_t i = 0; i < given.size(); ++i) {
      arguments[i] = given[i].given;
      if (given[i].accessor.access() == nullptr) continue;
      memories[i] = session.memory(given[i].accessor);
      arguments[i] = {arguments[i].index, NativeArgument::Kind::value,
                      static_cast<const void*>(&memories[i]), sizeof(void*)};
    }
    const Operation launch =
        DriverLaunch{interop, {kernel_, arguments, session.command().foreign_shape}};
    session.lane().run_to_end({&launch, 1});
  }

private:
  void* kernel_;
};

class DriverKernel final : public ForeignKernel {
public:
  DriverKernel(backend::Interop& interop, std::vector<DriverBuild> builds)
      : interop_(interop), builds_(std::move(builds)), facts_(interop.describe_kernel(handle())) {}

  const std::string& name() const override { return facts_.name; }
  std::string attributes() const override { return facts_.attributes; }
  std::uint32_t count_arguments() const override { return facts_.arguments; }
  void* handle() const override { return builds_.front().kernel.get(); }

  sycl::detail::KernelFacts facts_on(DeviceState& device) const override {
    const auto limits = interop_.limits_of_kernel(build_for(device).get(), device.driver());
    const auto& by_axis = limits.required_group_size;
    return {
        .max_group_size = limits.max_group_size,
        .preferred_group_multiple = limits.preferred_group_multiple,
        .private_bytes = limits.private_bytes,
        .required_group_size = {by_axis[2], by_axis[1], by_axis[0]},
        .max_sub_groups = static_cast<std::uint32_t>(limits.max_sub_groups),
        .required_sub_groups = static_cast<std::uint32_t>(limits.required_sub_groups),
        .sub_group_size = static_cast<std::uint32_t>(limits.sub_group_size),
        .required_sub_group_size = 0,
    };
  }

  void add_to(Command& command, DeviceState& device) const override {
    const backend::Native& kernel = build_for(device);
    command.resources.push_back(kernel);
    if (std::ranges::any_of(command.arguments, is_image)) {
      command.host_task = std::make_unique<LaunchWithImages>(kernel.get());
      return;
    }
    const auto arguments = std::make_shared<std::vector<NativeArgument>>();
    for (const auto& [given, accessor] : command.arguments) {
      arguments->push_back(given);
      if (accessor.access() != nullptr)
        arguments->back().data = address_for(accessor, command, device);
    }
    command.resources.push_back(arguments);
    command.operations.emplace_back(
        DriverLaunch{interop_, {kernel.get(), *arguments, command.foreign_shape}});
  }

private:
  const backend::Native& build_for(const DeviceState& device) const {
    for (const auto& [target, kernel] : builds_) {
      if (target == nullptr || target == &device) return kernel;
    }
    fail(sycl::errc::kernel_not_supported,
         text("'", name(), "' was not built for '", device.info().name,
              "'. Name that device when you build its bundle."));
  }

  backend::Interop& interop_;
  std::vector<DriverBuild> builds_;
  backend::NativeKernelFacts facts_;
};

}  // namespace

std::shared_ptr<const ForeignKernel> make_driver_kernel(backend::Interop& interop,
                                                        std::vector<DriverBuild> builds) {
  return std::make_shared<DriverKernel>(interop, std::move(builds));
}

}  // namespace falx
