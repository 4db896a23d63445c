#include "shipped.hpp"

#include "jit/precompiled.hpp"
#include "machine.hpp"
#include "runtime/paths.hpp"

namespace falx::host {

jit::LoadedCode load_shipped(const KernelImage& image, const cpu::Variant& wanted) {
  using enum cpu::Isa;
  for (const auto [isa, vector_bytes] : {std::pair{avx512, 64U}, {avx2, 32U}, {sse2, 0U}}) {
    if (machine().vector_bytes < vector_bytes || isa < wanted.isa) continue;
    cpu::Variant own_group = wanted;
    own_group.isa = isa;
    for (const cpu::Variant& variant :
         {own_group, cpu::Variant{.isa = isa, .general_ids = wanted.general_ids}})
      if (auto code = jit::CodeLoader::load_file(precompiled_folder() /
                                                 jit::precompiled_name(image, variant)))
        return std::move(*code);
  }
  fail_as_not_shipped(image.read(image.name), "--cpu x86-64-v2, or this CPU's level");
}

}  // namespace falx::host
