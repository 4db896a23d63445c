#include "device.hpp"
#include "device_info.hpp"
#include "runtime/error.hpp"

#include <algorithm>

namespace falx::level_zero {
namespace {

constexpr char install_a_driver[] =
    "For an Intel GPU, install its driver; Debian's is libze-intel-gpu1.";

void discover_driver(ze_driver_handle_t driver, backend::Inventory& inventory) {
  backend::Platform platform{"Level Zero", "", api_version(driver), {}};
  for (const auto& extension :
       list_of(ze_driver_extension_properties_t{}, api().zeDriverGetExtensionProperties, driver))
    platform.extensions.emplace_back(extension.name);

  DriverDevice found{driver, nullptr, std::make_shared<Context>(driver),
                     std::ranges::contains(platform.extensions, ZE_GLOBAL_OFFSET_EXP_NAME)};
  for (ze_device_handle_t id : list_of(ze_device_handle_t{}, api().zeDeviceGet, driver)) {
    found.id = id;
    auto device = std::make_unique<Device>(found);
    if (!device->info().spirv || !device->engines().compute) {
      inventory.left_out.push_back({text(device->info().name, " (Level Zero)"),
                                    "it cannot run kernels in SPIR-V", "Use a GPU."});
      continue;
    }
    platform.vendor = device->info().vendor;
    platform.devices.push_back(std::move(device));
  }
  inventory.platforms.push_back(std::move(platform));
}

void discover(backend::Inventory& inventory) {
  if (const std::string& problem = Loaded::problem(); !problem.empty()) {
    inventory.left_out.push_back({"Level Zero", "its loader cannot be used: " + problem,
                                  "Install the loader; Debian's is libze1."});
    return;
  }
  if (const ze_result_t result = api().zeInit(ZE_INIT_FLAG_GPU_ONLY)) {
    inventory.left_out.push_back({"Level Zero",
                                  text("the loader found no driver (", describe(result), ")"),
                                  install_a_driver});
    return;
  }
  for (ze_driver_handle_t driver : list_of(ze_driver_handle_t{}, api().zeDriverGet)) {
    try {
      discover_driver(driver, inventory);
    } catch (const sycl::exception& error) {
      inventory.left_out.push_back({"a Level Zero driver", error.what(), "Install it again."});
    }
  }
}

}  // namespace
}  // namespace falx::level_zero

void falx_discover(falx::backend::Inventory& inventory) { falx::level_zero::discover(inventory); }
