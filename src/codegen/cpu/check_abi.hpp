// What the checked form of a kernel tells the host backend. It needs no LLVM.
//
// That form is one work-item. CompiledKernel::run takes its closure alone, and libfalx answers its
// built-ins. A `place` numbers the lines of CompiledKernel::explanation; each call has its own.
#pragma once

#include <falx/api.hpp>

#include <cstdint>

namespace falx::cpu {

enum class AccessKind : std::uint32_t {
  read,
  read_of_part,  ///< A later piece of an object that is being copied, which may be padding.
  write,
  atomic_read,
  atomic_write,
};

enum class CheckedEvent : std::uint32_t {
  group_barrier,
  sub_group_barrier,
  acquire,  ///< The work-item has read an atomic value, and may act on it.
  trap,
};

}  // namespace falx::cpu

/// `base` is the pointer that `address` was computed from.
extern "C" FALX_API void __falx_check_access(std::uintptr_t base, std::uintptr_t address,
                                             std::uint64_t bytes, falx::cpu::AccessKind kind,
                                             std::uint32_t place) noexcept;
extern "C" FALX_API void __falx_check_event(falx::cpu::CheckedEvent event,
                                            std::uint32_t place) noexcept;
