#include "jit/precompiled.hpp"

namespace falx::jit {

std::string precompiled_name(const KernelImage& image, const cpu::Variant& variant) {
  return derived_entry_name(
      image, key_of(variant.isa) + key_of(variant.local_size) + key_of(variant.general_ids), ".so");
}

std::string precompiled_name(const KernelImage& image, const ptx::Variant& variant) {
  return derived_entry_name(
      image, key_of(variant.architecture) + key_of(variant.group) + key_of(variant.general_ids),
      ".ptx");
}

std::string link_key(bool has_spirv, std::uint64_t library,
                     std::span<const KernelImage* const> functions) {
  std::string key = (has_spirv ? "S" : "B") + std::to_string(library);
  for (const KernelImage* function : functions) key += key_of(function->hash);
  return key;
}

std::string precompiled_name(const KernelImage& image, std::string_view link_key) {
  return derived_entry_name(image, link_key, ".image");
}

}  // namespace falx::jit
