#pragma once

#include "runtime/interop/common.hpp"
#include "runtime/memory/contents.hpp"

namespace falx::native {

/// Some of a buffer, or an image, in an object of the driver.
class NativeCopy {
public:
  /// Takes the object that the buffer was made from if that suits, and fills it from the host's
  /// copy, which the caller holds.
  NativeCopy(const DeviceState& device, Contents& contents, ByteRange bytes);

  void* handle() const { return memory_.get(); }
  bool mirrors(const Contents& contents, ByteRange bytes) const;
  void copy_to_host() const { device_->interop()->download(mirror()); }

private:
  backend::Mirror mirror() const;

  const backend::Device* device_;
  Contents* contents_;
  ByteRange bytes_;
  Native memory_;
};

}  // namespace falx::native
