#include "staging.hpp"

#include "runtime/error.hpp"

#include <algorithm>
#include <bit>

namespace falx::opencl {

StagingPool::~StagingPool() {
  for (void* slab : slabs_) memory_.deallocate(slab);
}

StagingPool::Block StagingPool::copy_of(std::span<const std::byte> data) {
  constexpr std::size_t cache_line = 64;
  constexpr std::size_t page = 4096;
  const std::size_t size = std::bit_ceil(std::max(data.size(), cache_line));
  const unsigned size_class = std::countr_zero(size);
  std::vector<std::byte*>& unused = unused_[size_class];
  if (unused.empty()) {
    const std::size_t slab_size = std::max(size, 16 * page);
    void* slab = memory_.allocate(backend::MemoryKind::host, slab_size, page);
    if (!slab)
      fail(sycl::errc::memory_allocation,
           text("the OpenCL driver has no ", slab_size,
                " bytes of host memory for a command's arguments. Free some allocations."));
    slabs_.push_back(slab);
    for (std::size_t offset = 0; offset < slab_size; offset += size)
      unused.push_back(static_cast<std::byte*>(slab) + offset);
  }
  Block block{unused.back(), {this, size_class}};
  unused.pop_back();
  std::ranges::copy(data, block.get());
  return block;
}

}  // namespace falx::opencl
