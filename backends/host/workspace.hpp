#pragma once

#include "codegen/cpu/host_abi.hpp"
#include "fiber_stacks.hpp"
#include "mapping.hpp"

#include <utility>
#include <vector>

namespace falx::host {

/// Memory that grows on demand, with the alignment and margins that compiled kernels count on.
class Arena {
public:
  /// Growing loses the contents.
  void* reserve(std::size_t bytes) {
    if (!holds(bytes)) {
      pages_ = map_pages(bytes + 2 * cpu::memory_margin);
      // A masked-off lane on a page that is not yet there costs the processor a slow detour.
      pages_[0] = pages_[size_of(pages_) - 1] = std::byte{};
    }
    return pages_.get() + cpu::memory_margin;
  }

  bool holds(std::size_t bytes) const { return bytes + 2 * cpu::memory_margin <= size_of(pages_); }
  bool contains(const void* address) const {
    return address >= pages_.get() && address < pages_.get() + size_of(pages_);
  }

private:
  Mapping pages_;
};

/// What a thread needs to run work-groups, kept from one launch to the next.
struct Workspace {
  Arena local_memory;
  Arena private_memory;
  FiberStacks fiber_stacks;
  std::vector<Arena> fiber_scratch;
  std::vector<Arena> fiber_variables;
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
