#include "jit/files.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>

namespace falx::jit {

bool File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto written = TEMP_FAILURE_RETRY(::write(descriptor_, bytes.data(), bytes.size()));
    if (written <= 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

std::string File::read(std::size_t most) const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0 || std::cmp_greater(status.st_size, most)) return {};
  std::string bytes(status.st_size, '\0');
  if (TEMP_FAILURE_RETRY(pread(descriptor_, bytes.data(), bytes.size(), 0)) != status.st_size)
    return {};
  return bytes;
}

File memory_file(std::string_view contents) {
  File file{memfd_create("falx-kernel", MFD_CLOEXEC)};
  return file && file.write(contents) ? std::move(file) : File{};
}

}  // namespace falx::jit
