#include "bounds.hpp"

#include "runtime/error.hpp"
#include "runtime/work_item.hpp"

#include <dlfcn.h>

namespace falx::host {
namespace {

constexpr std::string_view check_the_index = "Check the index, and the size of the array.";
constexpr std::size_t smallest_page = 4096;

const void* pointer_to(std::uintptr_t address) {
  return reinterpret_cast<const void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

Extent extent_at(const void* start, std::size_t bytes) {
  const auto begin = reinterpret_cast<std::uintptr_t>(start);
  return {begin, begin + bytes};
}

bool covers(Extent whole, Extent part) {
  return whole.admits(part.begin) && whole.admits(part.end);
}

/// Whether the byte this far from a region's first element is in the region.
bool has_byte(const Region& region, std::size_t byte) {
  const std::size_t element = byte / region.element_bytes;
  if (region.array[1] == 0 || region.array[2] == 0) return false;
  const std::size_t row = element / region.array[2];
  return element % region.array[2] < region.extent[2] && row % region.array[1] < region.extent[1] &&
         row / region.array[1] < region.extent[0];
}

Bounds::Fault outside(std::string_view what, Extent whole, Extent access) {
  return {text("at byte ", static_cast<std::ptrdiff_t>(access.begin - whole.begin), " of ", what,
               " of ", whole.end - whole.begin, " bytes"),
          check_the_index};
}

Bounds::Fault outside(const backend::View& view, std::ptrdiff_t byte) {
  const Region& region = view.region;
  if (view.is_local)
    return {text("at byte ", byte, " of a local accessor of ", region.extent[2], " bytes"),
            check_the_index};
  return {text("at element ", byte / static_cast<std::ptrdiff_t>(region.element_bytes),
               ", outside an accessor of range {",
               join(std::span{region.extent}.last(region.dimensions), ", "), '}'),
          check_the_index};
}

const void* library_of(const void* address) {
  Dl_info found{};
  return dladdr(address, &found) != 0 ? found.dli_fbase : nullptr;
}

}  // namespace

std::expected<Bounds::Space, Bounds::Fault> Bounds::judge(std::uintptr_t base, Extent access) {
  const RunningKernel& kernel = *current_work_item().kernel;
  const Extent local =
      kernel.group != nullptr ? extent_at(kernel.local_memory, kernel.local_bytes) : Extent{};
  if (auto fault = judge_views(base, access, local.begin)) return std::unexpected{*fault};
  if (kernel.group != nullptr && local.admits(base)) {
    if (!covers(local, access)) return std::unexpected{outside("local memory", local, access)};
    return Space::local;
  }
  if (const auto block = block_for(base, access)) {
    if (block->is_freed)
      return std::unexpected{Fault{outside("a freed allocation", block->extent, access).where,
                                   "Free it only after the last kernel that uses it."}};
    if (!covers(block->extent, access))
      return std::unexpected{outside("an allocation", block->extent, access)};
    return Space::global;
  }
  if (is_unshared(access.begin)) return Space::unshared;
  if (base == 0)
    return std::unexpected{Fault{"through a null pointer", "Check that its allocation succeeded."}};
  return std::unexpected{
      Fault{text("at ", pointer_to(access.begin), ", which is plain host memory or none at all"),
            "A GPU cannot reach that. Use sycl::malloc_shared or a buffer, and capture values, "
            "not 'this'."}};
}

/// Several accessors may start at one address.
std::optional<Bounds::Fault> Bounds::judge_views(std::uintptr_t base, Extent access,
                                                 std::uintptr_t local) const {
  const backend::View* meant = nullptr;
  for (const backend::View& view : views_) {
    if (base != view.first + (view.is_local ? local + image_.group_variable_bytes : 0)) continue;
    if (has_byte(view.region, access.begin - base) && has_byte(view.region, access.end - 1 - base))
      return std::nullopt;
    meant = &view;
  }
  if (meant == nullptr) return std::nullopt;
  return outside(*meant, static_cast<std::ptrdiff_t>(access.begin - base));
}

/// A pointer may have been moved out of its allocation before the kernel got it.
std::optional<GuardedMemory::Block> Bounds::block_for(std::uintptr_t base, Extent access) {
  for (const GuardedMemory::Block& block : recent_)
    if (!block.extent.empty() && block.extent.admits(base)) return block;
  auto block = GuardedMemory::get().block_near(base);
  if (!block) block = GuardedMemory::get().block_near(access.begin);
  if (block) recent_[oldest_++ % recent_.size()] = *block;
  return block;
}

/// The work-item's variables and closure, the kernel's constants, or the scratch of group
/// functions.
bool Bounds::is_unshared(std::uintptr_t address) {
  if (__falx_is_in_space(pointer_to(address), MemorySpace::private_memory)) return true;
  if (const std::size_t bytes = image_.scratch_bytes; bytes != 0)
    if (extent_at(__falx_group_scratch(bytes), bytes * __falx_sub_group_count()).admits(address))
      return true;
  if (address / smallest_page == page_of_constants_) return true;
  if (library_of(pointer_to(address)) != library_of(code_)) return false;
  page_of_constants_ = address / smallest_page;
  return true;
}

}  // namespace falx::host
