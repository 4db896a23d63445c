// Preloaded, it kills its process half-way through writing a draft of a library.
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved.
extern "C" [[gnu::visibility("default")]] ssize_t write(int file, const void* data, size_t bytes) {
  std::error_code ignored;
  const auto path = std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(file), ignored);
  if (!path.filename().native().contains(".so.")) return syscall(SYS_write, file, data, bytes);
  syscall(SYS_write, file, data, bytes / 2);
  return raise(SIGKILL);
}
