// What both test drivers need to be as strict as a GPU.
#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <source_location>
#include <span>

namespace falx::test {

/// Ends the program, and so fails the test, unless a rule was kept.
inline void require(bool is_kept, const char* rule,
                    std::source_location where = std::source_location::current()) {
  if (is_kept) return;
  std::fprintf(stderr, "test driver: %s (%s)\n", rule, where.function_name());
  std::abort();
}

void write_pattern(void* to, std::span<const std::byte> pattern, std::size_t bytes);

/// Memory that faults when it is touched, except while a command holds a window.
namespace device_memory {

/// Null past the size of a modest GPU. An address is never used twice.
void* allocate(std::size_t bytes);
void release(void* memory, std::size_t bytes);
bool contains(const void* address);

using Window = std::shared_ptr<void>;
Window open();

inline constexpr std::size_t largest_allocation = std::size_t{8} << 30;

}  // namespace device_memory
}  // namespace falx::test
