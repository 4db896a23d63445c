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

  // Tops at the same place in their pages would all compete for a few cache sets.
  const std::size_t stagger = owned_.size() % 8 * 256;
  boost::context::stack_context& stack = free_.emplace_back();
  stack.size = stack_bytes - stagger;
  stack.sp = pages.get() + guard_bytes + stack.size;
}

boost::context::stack_context FiberStacks::Lender::allocate() {
  const boost::context::stack_context stack = stacks->free_.back();
  stacks->free_.pop_back();
  return stack;
}

void FiberStacks::Lender::deallocate(boost::context::stack_context& stack) noexcept {
  stacks->free_.push_back(stack);
}

}  // namespace falx::host
