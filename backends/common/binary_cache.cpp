#include "binary_cache.hpp"

#include "jit/cache_entry.hpp"
#include "runtime/error.hpp"
#include "runtime/settings.hpp"

namespace falx::common {

CachedBinary::CachedBinary(const KernelImage& image, const backend::DeviceInfo& device,
                           std::string_view backend) {
  const std::filesystem::path folder = jit::private_folder(settings().cache_dir, backend);
  if (folder.empty()) return;
  // CPUs of one name may differ in their vectors.
  const std::string key = text(device.vendor_id, '/', device.name, '/', device.vector_bytes, '/',
                               device.version, '/', device.driver_version);
  entry_ = folder / jit::derived_entry_name(image, key, ".bin");
}

std::string CachedBinary::read() const { return jit::read_entry(entry_); }

void CachedBinary::store(std::string_view binary) const {
  if (!entry_.empty() && !binary.empty()) jit::store_entry(entry_, binary);
}

}  // namespace falx::common
