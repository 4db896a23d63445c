#include "runtime/kernels/derived_images.hpp"

#include "jit/precompiled.hpp"
#include "runtime/error.hpp"
#include "runtime/paths.hpp"

#include <map>
#include <unordered_map>

namespace falx {
namespace {

/// A constant that changes at every launch must not mean a compilation at every launch.
constexpr std::size_t max_specializations = 16;

KernelRecord& derive(const KernelRecord& kernel, const std::string& key, jit::Derivation derivation,
                     const Library* library = nullptr) {
  jit::Request request{.image = std::string(kernel.image()->bytes()),
                       .derivation = std::move(derivation)};
  if (library != nullptr) {
    request.opencl_c = library->program;
  } else if (!precompiled_folder().empty()) {
    request.cache_entry = precompiled_folder() / jit::precompiled_name(*kernel.image(), key);
  } else if (const auto folder = image_cache(); !folder.empty()) {
    request.cache_entry =
        folder / jit::derived_entry_name(*kernel.image(), key + compiler_stamp(), ".image");
  }
  std::string image = jit::read_entry(request.cache_entry);
  if (image.empty()) image = ask_compiler(request, text("'", kernel.name(), "'")).contents;
  return KernelRecord::of(reinterpret_cast<const KernelImage*>(image.data()));
}

/// What has been derived from each kernel. Two threads may both derive the same; they then share
/// its record.
class Derived {
public:
  static Derived& all() {
    static auto* derived = new Derived;
    return *derived;
  }

  KernelRecord* find(const KernelRecord& kernel, const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto& known = by_kernel_[&kernel];
    const auto found = known.find(key);
    return found != known.end() ? found->second : nullptr;
  }
  std::size_t count(const KernelRecord& kernel) {
    const std::lock_guard lock(mutex_);
    return by_kernel_[&kernel].size();
  }
  KernelRecord& add(const KernelRecord& kernel, const std::string& key, KernelRecord& result) {
    const std::lock_guard lock(mutex_);
    return *(by_kernel_[&kernel][key] = &result);
  }

private:
  std::mutex mutex_;
  std::unordered_map<const KernelRecord*, std::map<std::string, KernelRecord*>> by_kernel_;
};

std::string key_for(const DeviceState& device) { return device.info().spirv ? "S" : "B"; }

/// Images are derived in the common dialect, and translated when they are loaded.
std::optional<spirv::Dialect> spirv_for(const DeviceState& device) {
  return device.info().spirv.transform([](auto) { return spirv::Dialect(); });
}

}  // namespace

Library::Library(jit::OpenClProgram sources) : program(std::move(sources)) {
  static constinit std::atomic<std::uint64_t> made = 0;
  identity = ++made;
}

KernelRecord& linked(KernelRecord& kernel, std::span<const KernelImage* const> functions,
                     const Library* library, const DeviceState& device) {
  const std::string key = jit::link_key(device.info().spirv.has_value(),
                                        library != nullptr ? library->identity : 0, functions);
  if (KernelRecord* known = Derived::all().find(kernel, key)) return *known;

  std::string images;
  for (const KernelImage* function : functions) images += function->bytes();
  return Derived::all().add(
      kernel, key, derive(kernel, key, {.functions = images, .spirv = spirv_for(device)}, library));
}

KernelRecord& shaped(KernelRecord& kernel, jit::Derivation::Shape shape,
                     const DeviceState& device) {
  const std::string key =
      key_for(device) + std::to_string(static_cast<int>(shape.kind) * 10 + shape.dimensions);
  if (KernelRecord* known = Derived::all().find(kernel, key)) return *known;
  return Derived::all().add(kernel, key,
                            derive(kernel, key, {.shape = shape, .spirv = spirv_for(device)}));
}

KernelRecord& in_dialect(KernelRecord& kernel, const DeviceState& device) {
  const auto& dialect = device.info().spirv;
  if (!dialect || dialect == spirv::Dialect() || kernel.image() == nullptr) return kernel;
  const std::string key =
      text("dialect", +dialect->minor_version, dialect->generic_pointers, dialect->sub_groups);
  return derive(kernel, key, {.spirv = dialect});
}

KernelRecord& specialized(KernelRecord& kernel, const std::string& constants,
                          const DeviceState& device, bool is_asked_for) {
  const std::string key = key_for(device) + constants;
  if (KernelRecord* known = Derived::all().find(kernel, key)) return *known;
  if (!has_online_compiler() ||
      (!is_asked_for && Derived::all().count(kernel) >= max_specializations))
    return kernel;
  return Derived::all().add(
      kernel, key, derive(kernel, key, {.constants = constants, .spirv = spirv_for(device)}));
}

}  // namespace falx
