#pragma once

#include "arena.hpp"
#include "fiber_group.hpp"

#include <utility>

namespace falx::host {

/// What a thread needs to run work-groups, kept from one launch to the next.
struct Workspace {
  Arena local_memory;
  Arena private_memory;
  FiberGroup fibers;
  /// The kernel whose atomic updates wait in private memory, if any.
  const cpu::CompiledKernel* deferring = nullptr;

  void* private_memory_for(const cpu::CompiledKernel& kernel) {
    void* memory = private_memory.reserve(kernel.private_bytes);
    if (kernel.clear_tables != nullptr && std::exchange(deferring, &kernel) == nullptr)
      kernel.clear_tables(memory);
    return memory;
  }

  /// Must follow a thread's tiles of a command, before they count as done.
  void flush_updates() {
    if (deferring != nullptr)
      std::exchange(deferring, nullptr)->flush_tables(private_memory.reserve(0));
  }
};

}  // namespace falx::host
