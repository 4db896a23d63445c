#pragma once

#include "guarded_memory.hpp"
#include "runtime/backend.hpp"

#include <expected>

namespace falx::host {

/// Judges the addresses of one launch.
class Bounds {
public:
  enum class Space { global, local, unshared };

  struct Fault {
    std::string where;  ///< Completes "a read of 4 bytes ".
    std::string_view remedy;
  };

  /// `code` is any address in the library of the kernel.
  Bounds(const KernelImage& image, std::span<const backend::View> views, const void* code)
      : image_(image), views_(views), code_(code) {}

  /// For the current work-item. `base` is the pointer that `access` was computed from.
  std::expected<Space, Fault> judge(std::uintptr_t base, Extent access);

private:
  std::optional<Fault> judge_views(std::uintptr_t base, Extent access, std::uintptr_t local) const;
  std::optional<GuardedMemory::Block> block_for(std::uintptr_t base, Extent access);
  bool is_unshared(std::uintptr_t address);

  const KernelImage& image_;
  std::span<const backend::View> views_;
  const void* code_;
  // To spare a lock and a search for each access.
  std::array<GuardedMemory::Block, 8> recent_{};
  std::size_t oldest_ = 0;
  std::uintptr_t page_of_constants_ = UINTPTR_MAX;
};

}  // namespace falx::host
