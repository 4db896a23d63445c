// The address space of a pointer, in the host's own copy of a kernel.
#include "runtime/work_item.hpp"

// AddressSanitizer keeps variables off the real stack.
extern "C" {
[[gnu::weak]] FALX_API void* __asan_get_current_fake_stack();
[[gnu::weak]] FALX_API void* __asan_addr_is_in_fake_stack(void* stack, void* address, void** begin,
                                                          void** end);
}

namespace falx {
namespace {

bool within(const void* pointer, const void* base, std::size_t bytes) {
  return reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(base) <=
         bytes;
}

bool is_on_stack(const void* pointer, const WorkItem& item) {
  const auto* frame = static_cast<const char*>(__builtin_frame_address(0));
  if (within(pointer, frame, static_cast<const char*>(item.first_frame) - frame)) return true;
  return __asan_get_current_fake_stack != nullptr &&
         __asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), const_cast<void*>(pointer),
                                      nullptr, nullptr) != nullptr;
}

MemorySpace space_of(const void* pointer, const WorkItem& item) {
  const RunningKernel& kernel = *item.kernel;
  if (is_on_stack(pointer, item) || within(pointer, kernel.closure.data(), kernel.closure.size()))
    return MemorySpace::private_memory;
  if (kernel.group != nullptr && (within(pointer, kernel.local_memory, kernel.local_bytes) ||
                                  kernel.group->holds_variable_at(pointer)))
    return MemorySpace::local_memory;
  return MemorySpace::global_memory;
}

}  // namespace
}  // namespace falx

bool __falx_is_in_space(const void* pointer, falx::MemorySpace space) noexcept {
  return falx::space_of(pointer, falx::current_work_item()) == space;
}

std::size_t __falx_local_memory_size() noexcept {
  return falx::current_work_item().kernel->local_bytes;
}
