#include "executor_choice.hpp"

#include "host_copy.hpp"
#include "runtime/settings.hpp"

#include <fstream>

namespace falx::host {
namespace {

bool has_debugger() {
  std::ifstream status{"/proc/self/status"};
  for (std::string line; std::getline(status, line);)
    if (line.starts_with("TracerPid:")) return line != "TracerPid:\t0";
  return false;
}

/// Debuggers, sanitizers and coverage see only the host's own copy.
bool is_watched(const KernelImage& image) {
  static const bool is_debugged = has_debugger();
  return settings().host_executor == HostExecutor::automatic &&
         (is_debugged || (image.needs & needs_host_copy) != 0) &&
         image.private_bytes <= most_private_bytes_on_fibers;
}

}  // namespace

Executor executor_for(const KernelImage* image, const backend::Launch& launch,
                      bool queue_has_fibers) {
  static const bool checks = settings().debug;
  if (checks) return Executor::checking;
  const bool on_fibers =
      queue_has_fibers || image == nullptr || (launch.host_entry != nullptr && is_watched(*image));
  return on_fibers ? Executor::fibers : Executor::compiled;
}

}  // namespace falx::host
