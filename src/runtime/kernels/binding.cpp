#include "runtime/kernels/binding.hpp"

#include "runtime/kernels/bundle.hpp"
#include "runtime/kernels/derived_images.hpp"

#include <algorithm>
#include <cstring>

namespace falx {
namespace {

const ClosureSlot* variables_of(const KernelDescriptor& part) {
  return part.image != nullptr && part.image->version >= 3 ? part.variables : nullptr;
}

void add_slots(std::pmr::vector<ClosureSlot>& all, const ClosureSlot* list, std::uint32_t start) {
  for (; list != nullptr && list->id != nullptr; ++list)
    all.push_back({list->id, start + list->offset, list->size});
}

void add_part(Linkage& linkage, const KernelDescriptor& part, std::uint32_t start) {
  add_slots(linkage.constants, part.constants, start);
  add_slots(linkage.variables, variables_of(part), start);
  for (const auto* next = part.externals; next != nullptr && *next != nullptr; ++next) {
    const KernelImage& image = *(*next)->image;
    check_format(image);
    linkage.has_host_copy &= (image.needs & needs_compiled_caller) == 0;
    linkage.has_imports |= image.bitcode.size == 0;
    if (image.bitcode.size == 0 || std::ranges::contains(linkage.functions, &image)) continue;
    linkage.functions.push_back(&image);
    linkage.table.required_aspects |= image.required_aspects;
    add_part(linkage, **next,
             extend_closure(linkage.table, image.closure_size, image.closure_alignment));
  }
}

}  // namespace

Linkage::Linkage(const KernelDescriptor& kernel, std::pmr::memory_resource* memory)
    : functions(memory), constants(memory), variables(memory) {
  if (kernel.image == nullptr) return;
  table = *kernel.image;
  add_part(*this, kernel, 0);
}

BoundKernel bind_kernel(KernelDescriptor& kernel, const DeviceState& device,
                        const SpecializationValues& values, const BundledKernel* bundled,
                        std::pmr::memory_resource* memory) {
  KernelRecord& own = KernelRecord::of(kernel);
  if (kernel.constants == nullptr && kernel.externals == nullptr && variables_of(kernel) == nullptr)
    return {own, true};

  Linkage linkage(kernel, memory);
  const Library* library = bundled && linkage.has_imports ? bundled->library.get() : nullptr;
  KernelRecord& record =
      kernel.externals == nullptr ? own : linked(own, linkage.functions, library, device);
  if (linkage.constants.empty())
    return {record, linkage.has_host_copy, {}, std::move(linkage.variables)};

  const std::uint32_t first = linkage.constants.front().offset;
  std::string constants(linkage.table.closure_size - first, '\0');
  for (const auto& [id, offset, size] : linkage.constants)
    std::memcpy(&constants[offset - first], values.find(id), size);
  return {specialized(record, constants, device, bundled != nullptr), linkage.has_host_copy,
          constants, std::move(linkage.variables)};
}

}  // namespace falx
