#include "mapping.hpp"

#include "runtime/error.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

namespace falx::host {

std::size_t page_bytes() { return sysconf(_SC_PAGESIZE); }

void Unmap::operator()(std::byte* pages) const { munmap(pages, bytes); }

Mapping try_map_pages(std::size_t bytes, std::size_t alignment) {
  bytes = round_up(bytes, page_bytes());
  const std::size_t slack = alignment > page_bytes() ? alignment : 0;
  void* mapped =
      mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;

  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t before = round_up(address, alignment) - address;
  std::byte* start = static_cast<std::byte*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  if (slack > before) munmap(start + bytes, slack - before);
  return {start, Unmap{bytes}};
}

Mapping map_pages(std::size_t bytes) {
  Mapping pages = try_map_pages(bytes);
  if (!pages) {
    fail(sycl::errc::memory_allocation,
         text("the system refused ", bytes, " bytes of local or private memory for a kernel. ",
              "Use smaller work-groups or arrays, or fewer threads (FALX_THREADS)."));
  }
  return pages;
}

}  // namespace falx::host
