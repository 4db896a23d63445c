#include "device.hpp"
#include "device_info.hpp"
#include "icd_files.hpp"
#include "runtime/error.hpp"
#include "runtime/settings.hpp"

namespace falx::opencl {
namespace {

constexpr char use_another_driver[] =
    "Install a driver that takes SPIR-V, such as PoCL 7.1 (conda-forge's pocl-cpu), and point "
    "OCL_ICD_VENDORS at its etc/OpenCL/vendors.";

/// Calls a clGet*IDs function.
template <typename Id, typename List, typename... Subject>
std::vector<Id> list_ids(List function, Subject... subject) {
  cl_uint count = 0;
  if (function(subject..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Id> ids(count);
  if (function(subject..., count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

/// Why a device cannot run Falx's kernels; empty if it can.
std::string obstacle(const DriverDevice& device) {
  if (!device.get<cl_bool>(CL_DEVICE_AVAILABLE)) return "its driver says that it is not available";
  const std::string version = device.get_text(CL_DEVICE_VERSION);
  if (version.starts_with("OpenCL 1."))
    return text("it has ", version, ", and taking SPIR-V came with OpenCL 2.1");
  if (!dialect_of(device)) return "its driver cannot take SPIR-V";
  if (device.get<cl_uint>(CL_DEVICE_ADDRESS_BITS) != 64)
    return "its addresses are not 64 bits wide";
  return "";
}

void discover_platform(cl_platform_id id, backend::Inventory& inventory) {
  const auto about = [&](cl_platform_info name) {
    return query_text(api().clGetPlatformInfo, id, name);
  };
  backend::Platform platform{
      about(CL_PLATFORM_NAME), about(CL_PLATFORM_VENDOR), about(CL_PLATFORM_VERSION), {}};
  platform.extensions = split_words(about(CL_PLATFORM_EXTENSIONS));
  const auto devices = list_ids<cl_device_id>(api().clGetDeviceIDs, id, CL_DEVICE_TYPE_ALL);
  if (devices.empty())
    inventory.left_out.push_back({platform.name, "the driver found no device",
                                  "Check that its hardware is present and that you may use it."});

  auto context = std::make_shared<SharedContext>();
  for (cl_device_id device_id : devices) {
    if (!settings().opencl_shared_context) context = std::make_shared<SharedContext>();
    const DriverDevice device{id, device_id, context};
    const std::string name = text(device.get_text(CL_DEVICE_NAME), " (", platform.name, " ",
                                  device.get_text(CL_DRIVER_VERSION), ")");
    if (const std::string reason = obstacle(device); !reason.empty()) {
      inventory.left_out.push_back({name, reason, use_another_driver});
      continue;
    }
    auto choice = choose_memory_model(device);
    if (const auto* refusal = std::get_if<backend::LeftOut>(&choice)) {
      inventory.left_out.push_back({name, refusal->reason, refusal->remedy});
      continue;
    }
    context->add(device_id);
    platform.devices.push_back(std::make_unique<Device>(device, std::move(std::get<0>(choice))));
  }
  if (!platform.devices.empty()) inventory.platforms.push_back(std::move(platform));
}

void discover(backend::Inventory& inventory) {
  if (const std::string& problem = Loaded::problem(); !problem.empty()) {
    inventory.left_out.push_back({"OpenCL", "its ICD loader cannot be used: " + problem,
                                  "Install the loader; Debian's is ocl-icd-libopencl1."});
    return;
  }
  const auto platforms = list_ids<cl_platform_id>(api().clGetPlatformIDs);
  for (cl_platform_id platform : platforms) discover_platform(platform, inventory);
  const std::vector<backend::LeftOut> broken = unloadable_drivers();
  inventory.left_out.insert(inventory.left_out.end(), broken.begin(), broken.end());
  if (platforms.empty() && broken.empty())
    inventory.left_out.push_back({"OpenCL", "the ICD loader found no driver", use_another_driver});
}

}  // namespace
}  // namespace falx::opencl

void falx_discover(falx::backend::Inventory& inventory) { falx::opencl::discover(inventory); }
