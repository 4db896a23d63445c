#include "runtime/commands/command.hpp"

namespace falx {

constinit thread_local Command* capturing_command = nullptr;

Command::Requirement* Command::requirement_for(const Access* access) {
  for (Requirement& requirement : requirements) {
    if (requirement.accessor.access() == access) return &requirement;
  }
  return nullptr;
}

void Command::reset() {
  clear();
  action = nullptr;
  kernel_name = {};
  dependencies.clear();
  requirements.clear();
  bindings.clear();
  local_bytes = 0;
}

}  // namespace falx
