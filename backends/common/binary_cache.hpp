#pragma once

#include "runtime/backend.hpp"

#include <filesystem>

namespace falx::common {

/// The code cache's entry for what a driver has made of one kernel's SPIR-V.
class CachedBinary {
public:
  CachedBinary(const KernelImage& image, const backend::DeviceInfo& device,
               std::string_view backend);

  /// Empty if there is none. The driver may still refuse it.
  std::string read() const;
  void store(std::string_view binary) const;

private:
  std::filesystem::path entry_;  ///< Empty if there is no cache.
};

}  // namespace falx::common
