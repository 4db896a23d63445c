#pragma once

#include <unistd.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace falx::jit {

/// Owns a file descriptor.
class File {
public:
  explicit File(int descriptor = -1) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File() {
    if (*this) close(descriptor_);
  }

  explicit operator bool() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }

  /// A name under which this process can open the file again.
  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

  bool write(std::string_view bytes) const;

  /// The whole file; empty if it cannot be read, or is longer than `most`.
  std::string read(std::size_t most = SIZE_MAX) const;

private:
  int descriptor_;
};

/// A file that is in no folder. Not open if the system refuses.
File memory_file(std::string_view contents);

}  // namespace falx::jit
