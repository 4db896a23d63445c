#pragma once

#include "runtime/interop/common.hpp"
#include "runtime/memory/contents.hpp"

namespace falx::native {

/// Some of a buffer, or an image, in an object of the driver.
class NativeCopy {
public:
  /// Takes the object that the buffer was made from if that suits, and fills it from the host's
  /// copy, which the caller holds.
  NativeCopy(backend::Interop& interop, void* context, Contents& contents, ByteRange bytes);

  void* handle() const { return memory_.get(); }
  bool mirrors(const Contents& contents, ByteRange bytes) const;
  void copy_to_host() const { interop_->download(mirror()); }

private:
  backend::Mirror mirror() const;

  backend::Interop* interop_;
  Contents* contents_;
  ByteRange bytes_;
  Native memory_;
};

}  // namespace falx::native
