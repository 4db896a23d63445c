#pragma once

#include "codegen/cpu/host_abi.hpp"
#include "mapping.hpp"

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

}  // namespace falx::host
