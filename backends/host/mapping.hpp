#pragma once

#include "runtime/rounding.hpp"

#include <cstddef>
#include <memory>

namespace falx::host {

std::size_t page_bytes();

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
