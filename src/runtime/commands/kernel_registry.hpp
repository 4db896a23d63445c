#pragma once

#include <falx/kernel_descriptor.hpp>

#include "runtime/devices/device.hpp"

#include <atomic>
#include <mutex>
#include <vector>

namespace falx {

/// Throws errc::build unless this libfalx can read `image`, and so its descriptor.
void check_format(const KernelImage& image);

/// What the runtime knows of a kernel. It has its own copy of the image and is never destroyed,
/// so the library that the kernel came from may be unloaded.
class KernelRecord {
public:
  /// Takes no lock after the first call for a descriptor.
  static KernelRecord& of(KernelDescriptor& descriptor);

  /// Equal images share a record, so a library that is loaded again and again costs nothing more.
  static KernelRecord& of(const KernelImage* image);

  explicit KernelRecord(const KernelImage* image);

  /// Null in a program built without the plugin.
  const KernelImage* image() const;
  const std::string& name() const { return name_; }

  /// Loads the kernel on the first call for a device, and takes no lock after it.
  backend::Kernel& on(DeviceState& device);

private:
  struct Loaded {
    const DeviceState* device;
    std::unique_ptr<backend::Kernel> kernel;
    const Loaded* next;
  };

  backend::Kernel* find(const DeviceState& device) const;

  std::vector<std::uint64_t> image_words_;
  std::string name_;
  std::mutex loading_;
  std::atomic<const Loaded*> loaded_ = nullptr;
};

}  // namespace falx
