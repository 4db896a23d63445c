#pragma once

#include <cstddef>
#include <memory>

namespace falx::host {

std::size_t page_bytes();

template <typename Size>
constexpr Size divide_up(Size size, std::size_t step) {
  return size / step + (size % step != 0);
}

constexpr std::size_t round_up(std::size_t size, std::size_t step) {
  return divide_up(size, step) * step;
}

struct Unmap {
  std::size_t bytes = 0;
  void operator()(std::byte* pages) const;
};

/// Pages straight from the system. They take no memory until they are touched.
using Mapping = std::unique_ptr<std::byte[], Unmap>;

inline std::size_t size_of(const Mapping& pages) { return pages ? pages.get_deleter().bytes : 0; }

/// Null if the system refuses.
Mapping try_map_pages(std::size_t bytes, std::size_t alignment = 1);

/// For memory that a kernel needs while it runs. Throws errc::memory_allocation.
Mapping map_pages(std::size_t bytes);

}  // namespace falx::host
