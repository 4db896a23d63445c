#pragma once

#include "runtime/backend.hpp"

namespace falx::common {

using Sizes = std::array<std::size_t, 3>;

inline std::size_t volume(std::span<const std::size_t, 3> extent) {
  return extent[0] * extent[1] * extent[2];
}

/// Of what a launch reads and writes beside its arguments; 0 for what it lacks.
struct StagedAddresses {
  std::uint64_t closure;
  std::uint64_t trap_flag;
};

/// A kernel that a QueueStream can launch.
class DriverKernel : public backend::Kernel {
public:
  const KernelImage& image() const { return image_; }
  std::string_view name() const final { return image_.read(image_.name); }
  /// "'name' on 'device'", for a message.
  std::string subject() const;
  virtual bool takes_closure_by_value() const = 0;

protected:
  /// Throws if there is no image.
  DriverKernel(const backend::DeviceInfo& device, const KernelImage* image);

  /// A range gets groups too. If it has several rows, theirs are no longer than `longest_row`.
  Sizes group_for(const LaunchShape& shape, std::size_t longest_row) const;
  /// `needed` includes what the kernel's group functions take.
  void check_local_memory(std::size_t needed, std::size_t available) const;

private:
  const backend::DeviceInfo& device_;
  const KernelImage& image_;
};

}  // namespace falx::common
