#include "codegen/ptx/device_abi.hpp"
#include "device.hpp"
#include "runtime/error.hpp"

namespace falx::cuda {
namespace {

/// Asks only for the one function, since an old driver lacks others. 0 if there is no driver.
std::uint32_t driver_version() {
  const decltype(&cuDriverGetVersion) read = Loaded::find("cuDriverGetVersion");
  int version = 0;
  return read != nullptr && read(&version) == result::success ? version : 0;
}

std::optional<backend::LeftOut> start_driver(std::uint32_t version) {
  if (version != 0 && version < ptx::oldest_driver)
    return backend::LeftOut{
        "CUDA",
        text("the NVIDIA driver is too old: it has CUDA ", spell_version(version),
             ", and Falx needs ", spell_version(ptx::oldest_driver)),
        "Install the driver of release 530 or a later one."};
  if (const std::string& problem = Loaded::problem(); !problem.empty())
    return backend::LeftOut{"CUDA", "there is no usable NVIDIA driver: " + problem,
                            "For an NVIDIA GPU, install its driver. The toolkit is not needed."};
  const Result started = api().cuInit(0);
  if (started == result::no_device)
    return backend::LeftOut{"CUDA", "the NVIDIA driver finds no GPU",
                            "Check CUDA_VISIBLE_DEVICES, and that a container is given the GPU."};
  if (started != result::success)
    return backend::LeftOut{"CUDA",
                            text("the NVIDIA driver does not start (", describe(started), ")"),
                            "Run nvidia-smi to see what it lacks."};
  return std::nullopt;
}

void discover(backend::Inventory& inventory) {
  const std::uint32_t version = driver_version();
  if (const auto problem = start_driver(version)) return inventory.left_out.push_back(*problem);

  backend::Platform platform{"NVIDIA CUDA", "NVIDIA Corporation", spell_version(version), {}};
  int count = 0;
  check(api().cuDeviceGetCount(&count), "count its GPUs");
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    auto device = std::make_unique<Device>(read_gpu(ordinal, version));
    if (device->gpu().architecture >= ptx::oldest_architecture)
      platform.devices.push_back(std::move(device));
    else
      inventory.left_out.push_back(
          {text(device->info().name, " (CUDA)"),
           text("its compute capability is ", device->info().version, ", and Falx needs 7.0"),
           "Use a GPU of the Volta generation or a later one."});
  }
  inventory.platforms.push_back(std::move(platform));
}

}  // namespace
}  // namespace falx::cuda

void falx_discover(falx::backend::Inventory& inventory) { falx::cuda::discover(inventory); }
