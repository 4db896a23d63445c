#include "device_memory.hpp"

#include <sys/mman.h>

#include <cstring>
#include <mutex>

namespace falx::test {

void write_pattern(void* to, std::span<const std::byte> pattern, std::size_t bytes) {
  auto* start = static_cast<std::byte*>(std::memcpy(to, pattern.data(), pattern.size()));
  for (std::size_t done = pattern.size(); done < bytes; done *= 2)
    std::memcpy(start + done, start, std::min(done, bytes - done));
}

namespace device_memory {
namespace {

constexpr std::size_t page = 4096;
/// One range, so that one call opens or closes it all.
constexpr std::size_t arena_bytes = std::size_t{1} << 42;

std::byte* arena() {
  static void* const start =
      mmap(nullptr, arena_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  require(start != MAP_FAILED, "the address space has room for a device");
  return static_cast<std::byte*>(start);
}

constinit std::mutex mutex;
std::size_t used = 0;
int windows = 0;

void protect() { mprotect(arena(), used, windows != 0 ? PROT_READ | PROT_WRITE : PROT_NONE); }

}  // namespace

void* allocate(std::size_t bytes) {
  const std::lock_guard lock{mutex};
  if (bytes > largest_allocation || used + bytes > arena_bytes) return nullptr;
  void* memory = arena() + used;
  used += (bytes + page - 1) / page * page;
  protect();
  return memory;
}

void release(void* memory, std::size_t bytes) { madvise(memory, bytes, MADV_DONTNEED); }

bool contains(const void* address) {
  return !std::less<>{}(address, arena()) && std::less<>{}(address, arena() + arena_bytes);
}

Window open() {
  const std::lock_guard lock{mutex};
  if (windows++ == 0) protect();
  return {arena(), [](void*) {
            const std::lock_guard again{mutex};
            if (--windows == 0) protect();
          }};
}

}  // namespace device_memory
}  // namespace falx::test
