#include "runtime/devices/discovery.hpp"

#include "runtime/error.hpp"
#include "runtime/kernels/directory.hpp"
#include "runtime/paths.hpp"
#include "runtime/scheduling/shutdown.hpp"
#include "runtime/settings.hpp"

#include <dlfcn.h>
#include <glob.h>

#include <algorithm>

namespace falx {
namespace {

constexpr BackendName known_backends[] = {BackendName::host, BackendName::opencl,
                                          BackendName::level_zero, BackendName::cuda};

struct LoadedBackend {
  std::deque<PlatformState> platforms;
  std::vector<DeviceState*> devices;
  std::vector<backend::LeftOut> left_out;
};

sycl::backend kind_of(BackendName name) {
  using enum sycl::backend;
  constexpr sycl::backend kinds[] = {ext_falx_host, opencl, ext_oneapi_level_zero, ext_oneapi_cuda};
  return kinds[static_cast<std::size_t>(name)];
}

backend::LeftOut backend_left_out(BackendName name, std::string reason, std::string remedy) {
  return {text("the ", spelling(name), " backend"), std::move(reason), std::move(remedy)};
}

backend::Inventory discover(BackendName name) {
  backend::Inventory inventory;
  if (name != BackendName::host && is_built_without_plugin()) {
    inventory.left_out.push_back(backend_left_out(
        name, "this program was built without falx++, so its kernels have code for the host only",
        "Compile it with falx++."));
    return inventory;
  }
  const auto file = install_prefix() / "lib" / "falx" / text("libfalx-", spelling(name), ".so");
  if (!std::filesystem::exists(file)) {
    inventory.left_out.push_back(backend_left_out(
        name, text("this install of Falx does not have it: there is no ", file.native()),
        "Install it, or build Falx again where the driver's headers are."));
    return inventory;
  }
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "falx_discover") : nullptr;
  if (entry == nullptr) {
    inventory.left_out.push_back(backend_left_out(name, dlerror(), "Install what is missing."));
    return inventory;
  }
  try {
    reinterpret_cast<decltype(&falx_discover)>(entry)(inventory);
  } catch (const std::exception& error) {
    inventory.left_out.push_back(
        backend_left_out(name, error.what(), "Correct that, or choose another in FALX_BACKEND."));
  }
  finish_work_at_exit();
  return inventory;
}

void load_into(LoadedBackend& loaded, BackendName name) {
  backend::Inventory inventory = discover(name);
  loaded.left_out = std::move(inventory.left_out);
  for (auto& found : inventory.platforms) {
    if (found.devices.empty()) continue;
    auto& platform = loaded.platforms.emplace_back(kind_of(name), std::move(found));
    for (auto& device : platform.devices) loaded.devices.push_back(&device);
  }
  if (loaded.devices.empty() && loaded.left_out.empty()) {
    loaded.left_out.push_back(
        backend_left_out(name, "it found no device", "Install a driver for it."));
  }
}

const LoadedBackend& load(BackendName name) {
  struct Slot {
    std::once_flag once;
    LoadedBackend loaded;
  };
  static auto* slots = new Slot[std::size(known_backends)];
  Slot& slot = slots[static_cast<std::size_t>(name)];
  std::call_once(slot.once, [&] { load_into(slot.loaded, name); });
  return slot.loaded;
}

std::span<const BackendName> backends_in_use() {
  if (settings().backends.empty()) return known_backends;
  return settings().backends;
}

[[noreturn]] void fail_to_run(BackendName name, std::string_view role) {
  std::string message = text("the ", spelling(name), " backend, ", role, ", has no usable device.");
  for (const auto& missing : load(name).left_out) {
    message += text("\n  ", missing.what, ": ", missing.reason, "\n    ", missing.remedy);
  }
  fail(sycl::errc::runtime, message);
}

void check_named_backends() {
  for (const BackendName name : settings().backends) {
    if (load(name).devices.empty()) fail_to_run(name, "which FALX_BACKEND asks for");
  }
}

bool machine_has_gpu() {
  const auto exists = [](const char* pattern) {
    glob_t found{};
    const bool any = glob(pattern, GLOB_NOSORT, nullptr, &found) == 0;
    globfree(&found);
    return any;
  };
  constexpr const char* nodes[] = {"/dev/dri/renderD*", "/dev/nvidia*", "/dev/kfd", "/dev/dxg"};
  return std::ranges::any_of(nodes, exists);
}

/// One or two digits are a device's number; more are part of a name, such as 4090.
DeviceState& named_device(const std::string& wanted) {
  const bool is_number =
      wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos;
  int number = 0;
  for (const BackendName name : backends_in_use()) {
    for (DeviceState* device : load(name).devices) {
      if (is_number ? number++ == std::stoi(wanted)
                    : lower_case(device->info().name).contains(wanted)) {
        return *device;
      }
    }
  }
  fail(sycl::errc::runtime, text("FALX_DEVICE is '", wanted,
                                 "', which is neither the number of a device nor part of its "
                                 "name. Use one of: ",
                                 list_devices(), "."));
}

DeviceState& choose_default() {
  check_named_backends();
  if (!settings().device.empty()) return named_device(settings().device);

  // Asking a driver is slow, so it is done only where it was asked for or could find a GPU.
  if (!settings().backends.empty() || machine_has_gpu()) {
    for (DeviceState* device : all_devices()) {
      if (device->info().type == backend::DeviceType::gpu) return *device;
    }
  }
  const BackendName first = backends_in_use().front();
  if (load(first).devices.empty()) fail_to_run(first, "the default");
  return *load(first).devices.front();
}

}  // namespace

Survey survey() {
  Survey all;
  for (const BackendName name : backends_in_use()) {
    const LoadedBackend& loaded = load(name);
    all.devices.insert(all.devices.end(), loaded.devices.begin(), loaded.devices.end());
    all.left_out.insert(all.left_out.end(), loaded.left_out.begin(), loaded.left_out.end());
  }
  for (const BackendName name : known_backends) {
    if (!std::ranges::contains(backends_in_use(), name)) {
      all.left_out.push_back(backend_left_out(name, "FALX_BACKEND does not name it",
                                              "Add it to FALX_BACKEND, or unset that."));
    }
  }
  return all;
}

std::vector<DeviceState*> all_devices() {
  check_named_backends();
  return survey().devices;
}

DeviceState& default_device() {
  static DeviceState& chosen = choose_default();
  return chosen;
}

std::string list_devices() {
  std::vector<std::string> entries;
  for (const DeviceState* device : all_devices()) {
    entries.push_back(text(entries.size(), " '", device->info().name, "' (",
                           spelling(device->facts().type), ")"));
  }
  return join(entries, ", ");
}

}  // namespace falx
