#include "fiber_stacks.hpp"

#include <sys/mman.h>

#include <atomic>

namespace falx::host {
namespace {

constexpr std::size_t stack_bytes = 1 << 20;
constexpr std::size_t guard_bytes = 64 << 10;

/// A guarded stack takes two of the 65,530 mappings that Linux allows a process. Many threads
/// with large groups would use them all up, so stacks past this number go without.
constexpr std::size_t max_guarded_stacks = 16384;
std::atomic<std::size_t> stack_count = 0;

}  // namespace

FiberStacks::~FiberStacks() { stack_count -= owned_.size(); }

void FiberStacks::add_stack() {
  const Mapping& pages = owned_.emplace_back(map_pages(guard_bytes + stack_bytes));
  madvise(pages.get(), size_of(pages), MADV_NOHUGEPAGE);
  if (++stack_count <= max_guarded_stacks) mprotect(pages.get(), guard_bytes, PROT_NONE);
}

FiberStacks::Loan FiberStacks::lend(std::size_t number) const {
  // Tops at the same place in their pages would all compete for a few cache sets.
  const std::size_t stagger = number % 8 * 256;
  Loan loan;
  loan.stack.size = stack_bytes - stagger;
  loan.stack.sp = owned_[number].get() + guard_bytes + loan.stack.size;
  return loan;
}

}  // namespace falx::host
