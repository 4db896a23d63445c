#include "runtime/kernels/derived_images.hpp"

#include "jit/cache_entry.hpp"
#include "jit/client.hpp"
#include "runtime/error.hpp"
#include "runtime/kernels/compatibility.hpp"
#include "runtime/paths.hpp"
#include "runtime/settings.hpp"

#include <map>
#include <unordered_map>

namespace falx {
namespace {

namespace fs = std::filesystem;

/// A constant that changes at every launch must not mean a compilation at every launch.
constexpr std::size_t max_specializations = 16;

fs::path compiler() { return install_prefix() / "bin" / "falx-jit"; }

const std::string& compiler_stamp() {
  static const auto* stamp = new std::string(jit::stamp_of(compiler()));
  return *stamp;
}

/// Empty if there is no cache.
fs::path entry_for(const KernelImage& image, const std::string& key) {
  const fs::path folder = settings().cache_dir / "images";
  if (settings().cache_dir.empty() || !jit::make_private_folder(folder)) return {};
  return folder / jit::derived_entry_name(image, key + compiler_stamp());
}

/// A process of its own serves each request, so there is nothing to mend after a fork.
KernelRecord& derive(const KernelRecord& kernel, const std::string& key,
                     jit::Derivation derivation) {
  const fs::path entry = entry_for(*kernel.image(), key);
  std::string image = jit::read_entry(entry);
  if (image.empty()) {
    auto reply =
        jit::Client(compiler())
            .ask({{}, false, entry, std::string(kernel.image()->bytes()), std::move(derivation)});
    if (!reply || !reply->compiled) {
      fail(sycl::errc::build, text("cannot build '", kernel.name(), "': ",
                                   reply ? reply->contents : "falx-jit crashed or was killed."));
    }
    image = std::move(reply->contents);
  }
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

std::string key_for(const DeviceState& device) { return runs_spirv(device) ? "S" : "B"; }

}  // namespace

bool has_online_compiler() { return !compiler_stamp().empty(); }

KernelRecord& linked(KernelRecord& kernel, std::span<const KernelImage* const> functions,
                     const DeviceState& device) {
  std::string key = key_for(device);
  for (const KernelImage* function : functions)
    key.append(reinterpret_cast<const char*>(function->hash), sizeof function->hash);
  if (KernelRecord* known = Derived::all().find(kernel, key)) return *known;

  std::string images;
  for (const KernelImage* function : functions) images += function->bytes();
  return Derived::all().add(kernel, key, derive(kernel, key, {images, {}, runs_spirv(device)}));
}

KernelRecord& specialized(KernelRecord& kernel, const std::string& constants,
                          const DeviceState& device, bool is_asked_for) {
  const std::string key = key_for(device) + constants;
  if (KernelRecord* known = Derived::all().find(kernel, key)) return *known;
  if (!has_online_compiler() ||
      (!is_asked_for && Derived::all().count(kernel) >= max_specializations))
    return kernel;
  return Derived::all().add(kernel, key, derive(kernel, key, {{}, constants, runs_spirv(device)}));
}

}  // namespace falx
